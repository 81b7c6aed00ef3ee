package dev.heaplab.check.litmus;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.litmus.Instruction.Perform;
import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Vocabulary;
import dev.heaplab.heap.memory.Ordering;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A valid litmus program.
 *
 * @param locations by address; at most 64
 * @param observed what a final state consists of
 * @param writer puts the program back into the user's form, with the given sites changed
 */
public record LitmusProgram(
    List<ThreadCode> threads,
    List<Location> locations,
    List<Observed> observed,
    @Nullable Condition condition,
    Function<Map<String, Ordering>, Litmus> writer)
    implements Vocabulary {

  /** A thread, with at most 64 accesses and fences. Its registers start at 0. */
  public record ThreadCode(String name, List<Instruction> code, int registers) {}

  public record Location(String name, int initialValue) {}

  /** A thread's register, or a location if {@code thread} is {@link #MEMORY}. */
  public record Observed(String name, int thread, int index) {
    public static final int MEMORY = -1;
  }

  /**
   * What the user asks about.
   *
   * @param required whether every final state should satisfy it; otherwise none should
   * @param names those that the proposition mentions
   */
  public record Condition(Proposition proposition, boolean required, List<String> names) {}

  /** Every access and fence, thread by thread. */
  Stream<Perform> operations() {
    return threads.stream()
        .flatMap(thread -> thread.code().stream())
        .filter(Perform.class::isInstance)
        .map(Perform.class::cast);
  }

  Stream<Ordering> accessOrderings() {
    return operations()
        .filter(operation -> operation.kind() != Action.Kind.FENCE)
        .map(operation -> operation.order().ordering());
  }

  public boolean hasPlainAccess() {
    return accessOrderings().anyMatch(Ordering.NOT_ATOMIC::equals);
  }

  @Override
  public String thread(int thread) {
    return threads.get(thread).name();
  }

  @Override
  public String location(long address) {
    return locations.get((int) address).name();
  }

  @Override
  public String value(long address, int value) {
    return Integer.toString(value);
  }
}
