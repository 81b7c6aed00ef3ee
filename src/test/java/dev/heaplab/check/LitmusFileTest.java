package dev.heaplab.check;

import static dev.heaplab.check.Checks.CHECKER;
import static dev.heaplab.check.Checks.run;
import static dev.heaplab.check.Checks.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.heaplab.check.litmus.SourceException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LitmusFileTest {
  private static final String MESSAGE_PASSING =
      """
      C MP
      {}
      P0 (atomic_int* x, atomic_int* y) {
        atomic_store_explicit(x, 1, memory_order_relaxed);
        atomic_store_explicit(y, 1, memory_order_relaxed);
      }
      P1 (atomic_int* x, atomic_int* y) {
        int r0 = atomic_load_explicit(y, memory_order_relaxed);
        int r1 = atomic_load_explicit(x, memory_order_relaxed);
      }
      exists (1:r0=1 /\\ 1:r1=0)
      """;

  private static String thread(String code) {
    return "C t\n{ x = 5; }\nP0(int* x, int* e) {\n" + code + "\n}\nlocations [0:r]\n";
  }

  private static CheckResult minimize(String model, String source) {
    return run(new CheckRequest(model, null, null, null, true, Litmus.ofSource(source)));
  }

  @Test
  void aWitnessIsShownAgainstTheUsersLines() {
    CheckResult result = run(source("rc11", MESSAGE_PASSING));

    assertThat(result.verdict()).isEqualTo("unsafe");
    assertThat(result.violation().message()).endsWith("1:r0 = 1, 1:r1 = 0.");
    assertThat(result.violation().steps())
        .extracting(Step::thread, Step::line, Step::column, Step::missed)
        .containsExactly(
            tuple("P0", 4, 3, null),
            tuple("P0", 5, 3, null),
            tuple("P1", 8, 12, null),
            tuple("P1", 9, 12, 1));
    assertThat(Checker.text(result))
        .contains("9: int r1 = atomic_load_explicit(x, memory_order_relaxed);");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          exists 1:r0=2                    | vacuous |  never
          ~exists 1:r0=1                   | unsafe | sometimes
          exists [x]=1;                    | unsafe | always
          forall x=1                       | safe   | always
          forall 1:r0=1 => 1:r1=1          | unsafe | sometimes
          forall not (true) \\/ x != 1     | unsafe | never
          exists x=0 /\\ y=0 \\/ ~x=0      | unsafe | always
          """)
  void theConditionGivesTheVerdict(String condition, String verdict, String observed) {
    CheckResult result = run(source("rc11", MESSAGE_PASSING.split("exists", -1)[0] + condition));

    assertThat(result.verdict()).isEqualTo(verdict);
    assertThat(result.observed()).isEqualTo(observed);
  }

  @Test
  void aRaceIsAViolationUnderRc11AndIsMentionedUnderTheOthers() {
    String racy = MESSAGE_PASSING.replace("atomic_load_explicit(x, memory_order_relaxed)", "*x");

    CheckResult inC = run(source("rc11", racy));
    CheckResult onX86 = run(source("tso", racy));

    assertThat(inC.violation().kind()).isEqualTo("data_race");
    assertThat(inC.witness().kind()).isEqualTo("forbidden_outcome");
    assertThat(onX86.verdict()).isEqualTo("safe");
    assertThat(onX86.race()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          int r = 2 + 3 * 4 - 1 | 16 ^ 1 & 3;                       # 29
          int r = 0x7fffffff + 1;                                   # -2147483648
          int a = 3, r = -a-1 + ~0;                                 # -5
          int r = (*x) * *x;                                        # 25
          int r = !*x || (*x == 5 && *e < 1);                       # 1
          int r = 0 && atomic_fetch_add(x, 1); r = r + *x;          # 5
          int r; if (0) if (1) r = 1; else r = 2;                   # 0
          int r; if (*x < 0) r = 1; else if (*x >= 5) { r = 2; }    # 2
          atomic_fetch_and(x, 6); /* (* */ int r = *(x + 0);        # 4
          atomic_compare_exchange_strong(x, e, 1); int r = *e;      # 5
          int r = atomic_exchange_explicit(x, 1, Ordering::AcqRel); # 5
          """)
  void codeMeansWhatItDoesInC(String code, int result) {
    assertThat(run(source("aarch64", thread(code) + "forall true")).outcomes())
        .containsExactly(Map.of("0:r", result));
  }

  @Test
  void aWeakCompareExchangeMayFailInCButNotAsOneInstruction() {
    String weak = thread("*e = 5; int r = atomic_compare_exchange_weak(x, e, 1);");

    assertThat(run(source("rc11", weak)).outcomes())
        .containsExactly(Map.of("0:r", 0), Map.of("0:r", 1));
    assertThat(run(source("aarch64", weak)).outcomes()).containsExactly(Map.of("0:r", 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aFileMayBeSavedInAnyWay(String lineEnd) {
    String saved =
        "\uFEFF"
            + MESSAGE_PASSING
                .replace(
                    "MP\n{}",
                    "MP+{a}(*//b \"Rfe Fre\"\n"
                        + "Cycle=Rfe (* a (* nested *) note *) { int x; 1:r1=7; } // é")
                .replace("  ", "\t ")
                .replace("\n", lineEnd);

    CheckResult result = run(source("rc11", saved));

    assertThat(result.outcomes()).isEqualTo(run(source("rc11", MESSAGE_PASSING)).outcomes());
    assertThat(result.violation().steps()).extracting(Step::line).containsExactly(4, 5, 8, 9);
  }

  @Test
  void whatWasAssumedIsWarnedOf() {
    String code = "int r = atomic_load_explicit(x, memory_order_consume) + *e;";

    assertThat(CHECKER.prepare(source(null, thread(code) + "exists (x=5 \\/ x=7)")).warnings())
        .satisfiesExactly(
            first -> assertThat(first).contains("read as acquire"),
            second -> assertThat(second).contains("left to right"),
            third -> assertThat(third).contains("x = 7, so that part of the condition is vacuous"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          atomic_store_explicit(x, 1, memory_order_strong);  # 29 # "memory_order_strong"
          atomic_store_explicit(x, 1, memory_order_acquire); # 29 # memory_order_release
          atomic_store(x, 1, memory_order_release);          # 18 # only atomic_store_explicit
          int r = atomic_store(x, 1);                        # 9  # has no result
          while (*x) {}                                      # 1  # "while" is not supported
          do { } while (0);                                  # 1  # no loops
          int r = READ_ONCE(*x);                             # 9  # Linux
          int r = atomic_fetch_nand(x, 1);                   # 9  # "atomic_fetch_nand" is not
          long r = 1;                                        # 1  # "long" is not supported
          int *p = x;                                        # 5  # pointers
          int r = x;                                         # 9  # pointers as values
          int r = *y;                                        # 10 # not among the parameters of P0
          int r[2];                                          # 6  # arrays
          int r = 4 / 2;                                     # 11 # "/" is not supported
          r++;                                               # 2  # "++" is not supported
          atomic_compare_exchange_strong(x, &r, 1);          # 35 # "&" is not supported
          int r = 2147483648;                                # 9  # 32-bit
          int r = 1 int s;                                   # 11 # expected ";"
          (* a note *)                                       # 1  # a comment is //
          /* a note                                          # 1  # never closed
          """)
  void aMistakeIsNamedWithItsLineAndColumn(String code, int column, String words) {
    assertThatThrownBy(() -> CHECKER.prepare(source(null, thread(code))))
        .isInstanceOf(SourceException.class)
        .hasMessageContainingAll("line 4, column " + column + ":", words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          C MP   # AArch64 MP    # line 1, column 1: the dialect "AArch64"
          {}     # ''            # line 3, column 1: expected the initial state
          {}     # { x = y; }    # pointers as values
          {}     # { int x[2]; } # arrays
          {}     # { x=1; x=2 }  # already has an initial value
          P1     # P2            # expected "P1"
          1:r0   # 2:r0          # there is no thread P2
          exists # filter        # "filter" is not supported
          """)
  void soIsOneOutsideTheThreads(String right, String wrong, String words) {
    assertThatThrownBy(() -> CHECKER.prepare(source(null, MESSAGE_PASSING.replace(right, wrong))))
        .hasMessageContaining(words);
  }

  @Test
  void anOffsetThatIsNotZeroIsRefusedWhenItIsReached() {
    assertThatThrownBy(() -> run(source("aarch64", thread("int r = atomic_load(e + *x);"))))
        .hasMessageContainingAll("line 4, column 9", "offset of 5");
  }

  @Test
  void wideOutcomesAreCutBeforeTheyFillMemory() {
    String wide = "a".repeat(36);
    String loads =
        IntStream.range(0, 40)
            .mapToObj(i -> "int " + wide + i + " = atomic_load(x);")
            .collect(Collectors.joining());
    String names =
        IntStream.range(0, 40).mapToObj(i -> "0:" + wide + i + ";").collect(Collectors.joining());
    String source =
        "C wide\n{}\nP0(int* x) {%s}\nP1(int* x) {%s}\nlocations [%s] forall true"
            .formatted(loads, "atomic_fetch_add(x, 1);".repeat(9), names);

    CheckResult result = run(source("sc", source));

    assertThat(result.verdict()).isEqualTo("inconclusive");
    assertThat(result.observed()).isNull();
    assertThat(result.outcomes()).hasSizeBetween(4000, 5000);
  }

  @Test
  void minimisingRewritesTheFileWithOrderingsThatAreJustEnough() {
    String strong = MESSAGE_PASSING.replace("_explicit", "").replace(", memory_order_relaxed", "");
    String enough =
        MESSAGE_PASSING
            .replace("(y, 1, memory_order_relaxed", "(y, 1, memory_order_release")
            .replace("(y, memory_order_relaxed", "(y, memory_order_acquire");

    for (String start : List.of(strong, MESSAGE_PASSING)) {
      CheckResult result = minimize("rc11", start);

      assertThat(result.weakestLitmus().source()).isEqualTo(enough);
      assertThat(result.weakenings())
          .extracting(CheckResult.Weakening::site)
          .containsExactly("P0:5:3", "P1:8:12");
      assertThat(result.instructions())
          .extracting(row -> row.aarch64().after())
          .containsExactly("str", "stlr", "ldar", "ldr");
    }
  }

  @Test
  void everyLibraryFileIsMinimisedToSomethingSafeThatCannotGoLower() {
    for (HerdFile file : HerdFile.in("gc-protocols.jsonl")) {
      for (String model : List.of("rc11", "aarch64")) {
        CheckResult result = minimize(model, file.source());

        if (file.reachable().get("sc")) {
          assertThat(result.limits()).anyMatch(limit -> limit.contains("unsafe even with every"));
        } else {
          assertThat(run(source(model, result.weakestLitmus().source())).verdict())
              .isEqualTo("safe");
          assertThat(result.limits()).noneMatch(limit -> limit.contains("may be safe too"));
        }
      }
    }
  }

  @Test
  void listedOperationsAreMinimisedTooIfSomethingIsForbidden() {
    List<List<Litmus.Operation>> threads =
        List.of(
            List.of(Checks.store("x", 1, "SeqCst"), Checks.store("y", 1, "SeqCst")),
            List.of(Checks.cas("a", "y", 1, 2, "SeqCst", null), Checks.load("b", "x", "SeqCst")));
    Litmus litmus = Litmus.ofThreads(threads, Map.of("a", 1L, "b", 0L));

    CheckResult result = run(new CheckRequest("aarch64", null, null, null, true, litmus));

    assertThat(result.weakestLitmus().threads().get(1))
        .containsExactly(
            Checks.cas("a", "y", 1, 2, "acquire", "monotonic"), Checks.load("b", "x", "monotonic"));
    assertThatThrownBy(
            () ->
                CHECKER.prepare(
                    new CheckRequest(
                        null, null, null, null, true, Litmus.ofThreads(threads, null))))
        .hasMessageContaining("nothing in the program could go wrong");
  }
}
