package dev.heaplab.hotspot.flags;

import static dev.heaplab.hotspot.flags.JvmFlags.WHERE_TO_LOOK;
import static dev.heaplab.hotspot.flags.JvmFlags.refusal;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Refuses text that holds two JVMs, or that only running it would settle. It is never run. */
final class Doubts {
  private Doubts() {}

  /** That the last value of a flag is the one that a JVM would get. */
  static void requireSettled(Assignment last, List<Assignment> all) {
    Source winner = last.option().source();
    List<Assignment> same = all.stream().filter(each -> each.flag().equals(last.flag())).toList();
    for (Assignment other : same) {
      if (!other.value().means(last.value()) && !winner.overrides(other.option().source())) {
        throw conflict(last, other.option().shown(), other.option().source());
      }
    }
    Set<Source> agreeing = same.stream().map(each -> each.option().source()).collect(toSet());
    for (Assignment other : all) {
      Source rival = other.option().source();
      if (!agreeing.contains(rival) && winner.isRivalOf(rival)) {
        String options =
            all.stream()
                .map(Assignment::option)
                .filter(option -> option.source().equals(rival))
                .map(Option::text)
                .distinct()
                .collect(joining(" "));
        throw conflict(last, Spelling.shorten(options), rival);
      }
    }
  }

  private static InvalidSettingException conflict(Assignment last, String other, Source source) {
    return refusal(
        "has %s%s, but also %s%s, and does not settle which a JVM gets; paste one JVM's flags. %s"
            .formatted(
                last.option().shown(),
                last.option().source().where(),
                other,
                source.where(),
                WHERE_TO_LOOK));
  }

  /** A product's own size is harmless only if the flags have that same size. */
  static void requireNoOtherSize(
      List<ProductSizes.Size> sizes, Optional<Long> maxBytes, Optional<String> maxOption) {
    if (sizes.stream().allMatch(size -> maxBytes.isPresent() && size.bytes().equals(maxBytes))) {
      return;
    }
    throw refusal(
        "has %s%s, and only the product's start script knows what flags come of that; give -Xmx in its place. %s"
            .formatted(
                sizes.stream().map(ProductSizes.Size::setting).limit(4).collect(joining(" and ")),
                maxOption.map(option -> " beside " + option).orElse(""),
                WHERE_TO_LOOK));
  }
}
