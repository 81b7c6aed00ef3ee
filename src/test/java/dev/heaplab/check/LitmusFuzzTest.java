package dev.heaplab.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.check.litmus.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any text is either checked, or refused at a place that is in it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LitmusFuzzTest {
  private static final Pattern PIECE = Pattern.compile("\\w+\\s*|(?s:.)");
  private static final List<String> ODDITIES =
      List.of(
          "(*",
          "*)",
          "/*",
          "//",
          "\"",
          "\r",
          "\0",
          "\uD800",
          "😀",
          "-",
          "!",
          "&&",
          "0x",
          "::",
          "99999999999999999999999",
          "0xFFFFFFFF:",
          "else",
          "void",
          "_Atomic(",
          "P9",
          "=>",
          "atomic_compare_exchange_weak");
  private static final List<String> MODELS = List.of("sc", "tso", "rc11", "aarch64");

  @Test
  void damagedFiles() {
    Random random = new Random(Long.getLong("seed", 17));
    Checker checker = new Checker(20_000);
    List<List<String>> files =
        HerdFile.all().stream()
            .map(file -> PIECE.matcher(file.source()).results().map(MatchResult::group).toList())
            .toList();
    int checked = 0;
    for (int i = Integer.getInteger("programs", 5_000); i > 0; i--) {
      String source = damage(any(files, random), random);
      try {
        Checker.text(Checks.run(checker, Checks.source(any(MODELS, random), source)));
        checked++;
      } catch (SourceException refusal) {
        assertThat(refusal.line()).as(source).isBetween(1, (int) source.lines().count() + 1);
        assertThat(refusal.column()).as(source).isPositive();
      } catch (RuntimeException crash) {
        throw new AssertionError(source, crash);
      }
    }
    assertThat(checked).as("files that were still valid").isGreaterThan(150);
  }

  private static String damage(List<String> file, Random random) {
    List<String> pieces = new ArrayList<>(file);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(pieces.size());
      switch (random.nextInt(5)) {
        case 0 -> pieces.remove(at);
        case 1 -> pieces.set(at, any(file, random));
        case 2 -> pieces.add(at, any(ODDITIES, random));
        case 3 ->
            pieces.addAll(
                at,
                List.copyOf(pieces.subList(at, Math.min(pieces.size(), at + random.nextInt(30)))));
        default -> pieces.subList(at + 1, pieces.size()).clear();
      }
    }
    return String.join("", pieces);
  }

  private static <T> T any(List<T> options, Random random) {
    return options.get(random.nextInt(options.size()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "P0(int*x){r=|(",
        "P0(int*x){r=|-",
        "P0(int*x){r=|!",
        "P0(int*x){|{",
        "P0(int*x){|if(1)",
        "P0(int*x){r=|*(x+",
        "P0(int*x){r=|*(",
        "P0(int*x){r=|1+",
        "P0(int*x){r=|1&&",
        "P0(int*x){|*x=1;",
        "P0(int*x){|atomic_load(x+",
        "P0(int*x){r=|9",
        "P0(int*x){r=|a::",
        "P0(){}exists|(",
        "P0(){}exists|~",
        "P0(){}exists| x=1=>",
        "|(*"
      })
  void endlessRepetition(String startAndPiece) {
    String[] parts = startAndPiece.split("\\|", -1);
    String source = "C t\n{}\n" + parts[0] + parts[1].repeat(60_000 / parts[1].length());

    assertThatThrownBy(() -> Checks.CHECKER.prepare(Checks.source(null, source)))
        .isInstanceOf(SourceException.class);
  }
}
