package dev.heaplab.check.litmus;

import dev.heaplab.check.litmus.Instruction.Order;
import dev.heaplab.check.litmus.Instruction.Perform;
import dev.heaplab.check.minimize.Knob;
import dev.heaplab.check.minimize.Subject;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.heap.memory.Access;
import dev.heaplab.heap.memory.Ordering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A litmus program's atomic accesses and fences, to be minimised. Atomic accesses stay atomic. */
final class LitmusSubject implements Subject {
  private final LitmusProgram program;
  private final Budget.Allowance allowance;
  private final List<Knob> knobs = new ArrayList<>();

  LitmusSubject(LitmusProgram program, Budget.Allowance allowance) {
    this.program = program;
    this.allowance = allowance;
    for (Perform operation : program.operations().toList()) {
      boolean cas = operation.kind().compares();
      add(
          operation,
          operation.kind().access(),
          operation.order(),
          cas ? operation.failure().site() : null);
      if (cas) {
        add(operation, Access.CAS_FAILURE, operation.failure(), operation.order().site());
      }
    }
  }

  private void add(Perform operation, Access access, Order order, @Nullable String twin) {
    if (order.site() != null) {
      knobs.add(
          new Knob(
              order.site(),
              operation.kind(),
              access,
              access.atomic(),
              order.ordering(),
              Ordering.SEQ_CST,
              twin,
              operation.origin() == null ? null : operation.origin().line()));
    }
  }

  @Override
  public List<Knob> knobs() {
    return knobs;
  }

  /** Failure orderings go first, so that none is left to do the work of a success ordering. */
  @Override
  public List<Knob> byPriority() {
    return knobs.stream()
        .sorted(Comparator.comparing(knob -> knob.access() != Access.CAS_FAILURE))
        .toList();
  }

  @Override
  public Trial attempt(MemoryModel model, Map<String, Ordering> orderings) {
    OutcomeSearch search =
        new OutcomeSearch(program, model, orderings, OutcomeSearch.Goal.ANY_VIOLATION);
    boolean complete = search.run(allowance.forSearch()).cutBy() == null;
    return new Trial(search.violation(), complete);
  }

  @Override
  public String beyondHelp() {
    return "the program is unsafe even with every atomic access and fence seq_cst.";
  }
}
