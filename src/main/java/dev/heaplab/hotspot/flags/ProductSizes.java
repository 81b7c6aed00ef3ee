package dev.heaplab.hotspot.flags;

import dev.heaplab.settings.Sizes;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds heap sizes in a product's own settings, which only its start script turns into flags. */
final class ProductSizes {
  private static final Pattern SETTING =
      Pattern.compile(
          "(?<![\\w.:+-])(?!-[DX])([\\w.-]{1,80}+)[\"']?(?:\\h*+[=:]\\h*+|\\h++|\\s++value:\\h*+)"
              + "[\"']?(\\d{1,12}+[kKmMgGtT]|\\d{2,12}+)[iI]?[bB]?(?![\\w.])");
  private static final Pattern OF_A_HEAP =
      Pattern.compile(
          "MEMORY|(?i:.*((?<!off)(?<!off[._-])heap(?!.?dump)|xm[xsn]).*"
              + "|.*(driver|executor|daemon|jvm|java|max|init)[._-]?mem(ory)?)");

  /** As it is written, and in bytes if it has a unit. */
  record Size(String setting, Optional<Long> bytes) {}

  private ProductSizes() {}

  /** Those that are not among the variables that options are made of. */
  static List<Size> in(String text, Set<String> usedVariables) {
    return SETTING
        .matcher(text)
        .results()
        .filter(each -> OF_A_HEAP.matcher(each.group(1)).matches())
        .filter(each -> !usedVariables.contains(each.group(1)))
        .map(
            each ->
                new Size(
                    Spelling.shorten(each.group(1) + "=" + each.group(2)),
                    Sizes.read(each.group(2))))
        .toList();
  }
}
