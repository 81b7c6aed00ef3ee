package dev.heaplab.check;

import static dev.heaplab.check.Checks.cas;
import static dev.heaplab.check.Checks.fence;
import static dev.heaplab.check.Checks.litmus;
import static dev.heaplab.check.Checks.load;
import static dev.heaplab.check.Checks.run;
import static dev.heaplab.check.Checks.store;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.check.Litmus.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compares the explorer with two oracles that share no code with it. */
class RandomProgramTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 400);

  private final Random random = new Random(20_170_618);

  @Test
  void scAndTsoAgreeWithAMachineThatHasStoreBuffers() {
    for (int i = 0; i < PROGRAMS; i++) {
      List<List<Operation>> threads = i % 2 == 0 ? arbitrary(9) : reordered();

      assertThat(run(litmus("sc", threads)).outcomes())
          .as("sc %s", threads)
          .containsExactlyInAnyOrderElementsOf(StoreBufferMachine.outcomes(threads, false));
      assertThat(run(litmus("tso", threads)).outcomes())
          .as("tso %s", threads)
          .containsExactlyInAnyOrderElementsOf(StoreBufferMachine.outcomes(threads, true));
    }
  }

  @Test
  void rc11AgreesWithItsAxioms() {
    for (int i = 0; i < PROGRAMS; i++) {
      List<List<Operation>> threads = i % 2 == 0 ? arbitrary(7) : reordered();
      Rc11Axioms axioms = new Rc11Axioms(threads);
      CheckResult result = run(litmus("rc11", threads));

      assertThat(result.outcomes())
          .as("%s", threads)
          .containsExactlyInAnyOrderElementsOf(axioms.outcomes);
      assertThat(result.verdict().equals("unsafe")).as("%s", threads).isEqualTo(axioms.racy);
    }
  }

  @Test
  void theOraclesThemselvesAgreeWithHerd() {
    for (HerdProgram program : HerdProgram.all()) {
      assertThat(StoreBufferMachine.outcomes(program.threads(), true))
          .as(program.name())
          .isEqualTo(program.outcomes().get("tso"));
      assertThat(new Rc11Axioms(program.threads()).outcomes)
          .as(program.name())
          .isEqualTo(program.outcomes().get("rc11"));
    }
  }

  private List<List<Operation>> arbitrary(int operations) {
    List<List<Operation>> threads = emptyThreads(2 + random.nextInt(3));
    for (int i = 0; i < operations; i++) {
      Operation operation = random.nextInt(8) == 0 ? anyFence() : access(i, random.nextInt(3));
      threads.get(random.nextInt(threads.size())).add(operation);
    }
    return threads;
  }

  /** A ring of threads that each share a location with the next, which is where models differ. */
  private List<List<Operation>> reordered() {
    List<List<Operation>> threads = emptyThreads(2 + random.nextInt(2));
    for (int i = 0; i < threads.size(); i++) {
      List<Operation> thread = threads.get(i);
      thread.add(access(3 * i, i));
      switch (random.nextInt(3)) {
        case 0 -> thread.add(anyFence());
        case 1 -> thread.add(access(3 * i + 1, random.nextInt(threads.size())));
        default -> {}
      }
      thread.add(access(3 * i + 2, (i + 1) % threads.size()));
    }
    return threads;
  }

  private static List<List<Operation>> emptyThreads(int count) {
    List<List<Operation>> threads = new ArrayList<>();
    while (threads.size() < count) {
      threads.add(new ArrayList<>());
    }
    return threads;
  }

  private Operation access(int number, int locationIndex) {
    String location = "xyz".substring(locationIndex, locationIndex + 1);
    String weakest = random.nextInt(6) == 0 ? "not_atomic" : "monotonic";
    return switch (random.nextInt(5)) {
      case 0, 1 -> load("r" + number, location, any(weakest, "acquire", "seq_cst", "seq_cst"));
      case 2, 3 ->
          store(location, 1 + random.nextInt(3), any(weakest, "release", "seq_cst", "seq_cst"));
      default ->
          cas(
              "r" + number,
              location,
              random.nextInt(3),
              1 + random.nextInt(3),
              any("monotonic", "acquire", "release", "acq_rel", "seq_cst"),
              any("monotonic", "acquire", "seq_cst"));
    };
  }

  private Operation anyFence() {
    return fence(any("acquire", "release", "acq_rel", "seq_cst", "seq_cst"));
  }

  private String any(String... options) {
    return options[random.nextInt(options.length)];
  }
}
