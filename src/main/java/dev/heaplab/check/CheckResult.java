package dev.heaplab.check;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a check. A field that does not apply is null.
 *
 * @param verdict {@code safe}, {@code unsafe}, {@code inconclusive} if a bound cut the search, or
 *     {@code vacuous} for a litmus test that no ordering could fail
 * @param executions how many complete executions were examined
 * @param scenarios the verdict of each scenario of a barrier check
 * @param outcomes a litmus program's final states; only some of them if {@code limits} says so
 * @param race whether rc11 finds a data race in a litmus program; null if a bound left that open
 * @param observed whether the condition's state occurs {@code never}, {@code sometimes} or {@code
 *     always}; null if a bound left that open
 * @param witness an execution that ends in a state that the condition rules out
 * @param weakest with {@code minimize}, safe orderings that no one site can weaken further
 * @param weakestLitmus the program with those orderings
 * @param weakenings what each such further weakening would cause
 * @param instructions what each site costs on Arm and on x86, and the least that it could
 * @param weakestNotes those of the limits that are about minimising
 * @param limits what was not explored
 */
public record CheckResult(
    String verdict,
    String model,
    long executions,
    @Nullable Violation violation,
    @Nullable List<ScenarioVerdict> scenarios,
    @Nullable List<Map<String, Integer>> outcomes,
    @Nullable Boolean race,
    @Nullable String observed,
    @Nullable Violation witness,
    @Nullable Map<String, String> weakest,
    @Nullable Litmus weakestLitmus,
    @Nullable List<Weakening> weakenings,
    @Nullable List<SiteInstructions> instructions,
    @Nullable List<String> weakestNotes,
    List<String> limits) {
  public static final String SAFE = "safe";
  public static final String UNSAFE = "unsafe";
  public static final String INCONCLUSIVE = "inconclusive";
  public static final String VACUOUS = "vacuous";

  /** One scenario's share of the answer. */
  public record ScenarioVerdict(String name, String verdict, long executions) {}

  /** The violation that follows when one site of {@code weakest} is lowered to {@code ordering}. */
  public record Weakening(String site, String ordering, Violation violation) {}

  /**
   * A site with the {@code ordering} in the request. A processor with no safe orderings is null.
   */
  public record SiteInstructions(
      String site,
      @Nullable Integer line,
      String ordering,
      @Nullable Saving aarch64,
      @Nullable Saving x86) {}

  /** A site's instruction with the orderings in the request, and with one processor's weakest. */
  public record Saving(String weakest, String before, String after) {}

  /** A violation stands even if the search was cut short, but safety needs the whole search. */
  public static String verdictOf(boolean violated, boolean complete) {
    if (violated) {
      return UNSAFE;
    }
    return complete ? SAFE : INCONCLUSIVE;
  }
}
