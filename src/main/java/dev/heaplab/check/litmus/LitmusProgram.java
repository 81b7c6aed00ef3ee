package dev.heaplab.check.litmus;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.Litmus.Operation;
import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Vocabulary;
import dev.heaplab.memory.Access;
import dev.heaplab.memory.Ordering;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A valid litmus program.
 *
 * @param registers one for each action that reads, thread by thread
 * @param locations their names, by address
 * @param forbidden empty if no outcome is
 */
record LitmusProgram(
    List<List<Action>> threads,
    List<String> registers,
    List<String> locations,
    Map<String, Integer> forbidden)
    implements Vocabulary {

  /** The names in a final state: registers, then locations. */
  List<String> names() {
    return Stream.concat(registers.stream(), locations.stream()).toList();
  }

  /** The orderings of loads, stores and compare-and-swaps. */
  Stream<Ordering> accessOrderings() {
    return threads.stream()
        .flatMap(List::stream)
        .filter(action -> action.kind() != Action.Kind.FENCE)
        .map(action -> action.mode().ordering());
  }

  /** The program as a request, with orderings by name and failure orderings filled in. */
  Litmus toRequest() {
    Iterator<String> unused = registers.iterator();
    List<@Nullable List<@Nullable Operation>> written = new ArrayList<>();
    for (List<Action> thread : threads) {
      List<@Nullable Operation> operations = new ArrayList<>();
      thread.forEach(action -> operations.add(operation(action, unused)));
      written.add(operations);
    }
    Map<String, @Nullable Long> values = new LinkedHashMap<>();
    forbidden.forEach((name, value) -> values.put(name, (long) value));
    return new Litmus(written, values.isEmpty() ? null : values);
  }

  private Operation operation(Action action, Iterator<String> unusedRegisters) {
    boolean cas = action.kind() == Action.Kind.CAS;
    return new Operation(
        LitmusParser.nameOf(action.kind()),
        action.kind() == Action.Kind.FENCE ? null : location(action.address()),
        action.reads() ? unusedRegisters.next() : null,
        cas ? Long.valueOf(action.expected()) : null,
        action.mayWrite() ? Long.valueOf(action.value()) : null,
        Access.valueOf(action.kind().name()).nameOf(action.mode().ordering()),
        cas ? action.failure().ordering().apiName() : null);
  }

  @Override
  public String thread(int thread) {
    return "thread " + thread;
  }

  @Override
  public String location(long address) {
    return locations.get((int) address);
  }

  @Override
  public String value(long address, int value) {
    return Integer.toString(value);
  }
}
