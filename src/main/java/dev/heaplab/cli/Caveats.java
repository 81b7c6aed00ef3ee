package dev.heaplab.cli;

import dev.heaplab.settings.Sizes;
import dev.heaplab.tuning.search.Jvms;
import dev.heaplab.tuning.search.Study;
import dev.heaplab.tuning.validation.Validation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user must know before acting on a verdict. */
final class Caveats {
  private Caveats() {}

  static List<String> of(
      Study study, @Nullable Validation check, boolean change, int headroomPercent) {
    List<String> caveats = new ArrayList<>();
    if (check != null && check.verdict() == Validation.Verdict.DISAGREES) {
      caveats.add(
          "The replay does not match the program's log, so the search may have missed better flags,"
              + " and what is said of more live data is unsure. The measured figures hold. "
              + check.summary());
    }
    if (!change && headroomPercent == 0) {
      caveats.add(
          "In the replay, the present flags do not stand a fifth more live data; consider a larger"
              + " heap.");
    }
    if (!change && Jvms.dependOnMemory(study.present(), study.jdk())) {
      caveats.add(
          "These flags leave the collector or the heap's size to the machine's memory, so a limit changes them. With one, also give -XX:+%s -Xmx%s."
              .formatted(
                  study.heap(study.present()).plan().jvmFlag().orElseThrow(),
                  Sizes.spell(study.heap(study.present()).layout().heapBytes())));
    }
    if (study.endless()) {
      caveats.add(
          "Each run was stopped by the clock. Its times are scaled to the same allocation, which"
              + " assumes the same load.");
    }
    return caveats;
  }
}
