package dev.heaplab.check.herd;

import dev.heaplab.heap.memory.Ordering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Knows where a file states each ordering, so that it can be written again with other ones. */
final class OrderingEdits {
  /** The text from {@code start} to {@code end}, as it reads with certain sites changed. */
  private record Edit(int start, int end, Function<Map<String, Ordering>, String> text) {}

  private final String source;
  private final List<Edit> edits = new ArrayList<>();

  OrderingEdits(String source) {
    this.source = source;
  }

  static String spelling(Ordering ordering) {
    return "memory_order_"
        + (ordering.acquires() || ordering.releases() ? ordering.apiName() : "relaxed");
  }

  void explicit(Token word, String site, Ordering written) {
    edits.add(
        new Edit(
            word.offset(),
            word.end(),
            changed -> {
              Ordering ordering = changed.getOrDefault(site, written);
              return ordering == written ? word.text() : spelling(ordering);
            }));
  }

  /** A call without orderings gains them once one is not seq_cst. */
  void implicit(Token name, Token closing, List<String> sites) {
    Function<Map<String, Ordering>, String> arguments =
        changed -> {
          List<Ordering> orderings =
              sites.stream().map(site -> changed.getOrDefault(site, Ordering.SEQ_CST)).toList();
          return orderings.stream().allMatch(Ordering.SEQ_CST::equals)
              ? ""
              : orderings.stream().map(each -> ", " + spelling(each)).collect(Collectors.joining());
        };
    edits.add(
        new Edit(
            name.end(),
            name.end(),
            arguments.andThen(text -> text.isEmpty() ? "" : CallParser.EXPLICIT)));
    edits.add(new Edit(closing.offset(), closing.offset(), arguments));
  }

  String apply(Map<String, Ordering> changed) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits.stream().sorted(Comparator.comparingInt(Edit::start)).toList()) {
      text.append(source, copied, edit.start()).append(edit.text().apply(changed));
      copied = edit.end();
    }
    return text.append(source, copied, source.length()).toString();
  }
}
