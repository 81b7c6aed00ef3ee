package dev.heaplab.input;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The files that people offer in place of an input, known by their first bytes. */
final class ForeignFiles {
  private record Kind(String signature, String advice) {}

  private static final String UTF_16 =
      "it is UTF-16 text, as PowerShell's > writes it; convert it with iconv -f UTF-16 -t UTF-8, or"
          + " let the JVM write the file with -Xlog:gc*:file=gc.log";

  private static final List<Kind> KINDS =
      List.of(
          new Kind("fffe", UTF_16),
          new Kind("feff", UTF_16),
          new Kind(
              "504b0304",
              "it is a zip archive or a jar; unpack it and send the one file, plain or gzip"),
          new Kind(
              "464c5200",
              "it is a Java Flight Recorder file, which does not show how long objects live; make"
                  + " HeapLab's kind of recording with java -jar heaplab-recorder.jar -o"
                  + " app.recording -- java ..."),
          new Kind("28b52ffd", "it is compressed with zstd; unpack it, or use gzip"),
          new Kind("fd377a585a00", "it is compressed with xz; unpack it, or use gzip"),
          new Kind("425a68", "it is compressed with bzip2; unpack it, or use gzip"),
          new Kind(
              "377abcaf271c",
              "it is a 7z archive; unpack it and send the one file, plain or gzip"));

  private ForeignFiles() {}

  /** What the file is and what to do with it, if it is one of these. */
  static Optional<String> advice(byte[] head) {
    return KINDS.stream()
        .filter(kind -> InputBytes.startsWith(head, HexFormat.of().parseHex(kind.signature)))
        .map(Kind::advice)
        .findFirst();
  }
}
