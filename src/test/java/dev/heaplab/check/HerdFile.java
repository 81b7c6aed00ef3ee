package dev.heaplab.check;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** A file in herd's C syntax, with the outcomes that herd7 gives under each model. */
public record HerdFile(
    String name,
    String source,
    List<Map<String, Integer>> sc,
    List<Map<String, Integer>> rc11,
    List<Map<String, Integer>> aarch64,
    boolean race,
    Map<String, Boolean> reachable) {

  static List<HerdFile> all() {
    return Stream.of("c-litmus.jsonl", "gc-protocols.jsonl")
        .flatMap(each -> in(each).stream())
        .toList();
  }

  public static List<HerdFile> in(String resource) {
    return JsonMapper.shared()
        .readerFor(HerdFile.class)
        .<HerdFile>readValues(HerdFile.class.getResourceAsStream("/check/" + resource))
        .readAll();
  }

  @Override
  public String toString() {
    return name;
  }
}
