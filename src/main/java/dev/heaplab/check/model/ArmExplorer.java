package dev.heaplab.check.model;

import dev.heaplab.check.model.ArmAccess.Cell;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Visits each execution that Arm's model allows, once.
 *
 * <p>Arm allows cycles of po and rf, so threads cannot simply be run forwards. The search is the
 * {@link Explorer}'s, but over instructions in place of threads: the next access always comes from
 * the first instruction that can move, a store tries each place in coherence order, and a load
 * tries each store that is there and then tries waiting for a newer one. While it waits, its thread
 * runs ahead, and performs the later instructions that do not need its value.
 *
 * <p>No value is ever guessed, and nothing is missed. An instruction is held back only by a load
 * that Arm orders before all the stores that the instruction could lead to. So a cycle of holding
 * back and rf would be a cycle of ordered-before, which no allowed execution has.
 */
final class ArmExplorer {
  private final Program program;
  private final Budget budget;
  private final DependencyProbe.Lessons lessons;
  private final List<ArmThread> threads = new ArrayList<>();
  private final ArmGraph graph;
  private long executions;
  private @Nullable String cutBy;

  private ArmExplorer(Program program, Budget budget, DependencyProbe.Lessons lessons) {
    this.lessons = lessons;
    this.program = program;
    this.budget = budget;
    for (Continuation thread : program.threads()) {
      AnalysedContinuation analysed =
          thread instanceof AnalysedContinuation known
              ? known
              : DependencyProbe.of(thread, lessons);
      threads.add(new ArmThread(analysed, program::initialValue));
    }
    graph = new ArmGraph(threads, program::initialValue);
  }

  static Explorer.Coverage explore(Program program, Budget budget) {
    DependencyProbe.Lessons lessons = new DependencyProbe.Lessons();
    ArmExplorer explorer = new ArmExplorer(program, budget, lessons);
    while (true) {
      int valuesProbed = lessons.values.size();
      lessons.learned = false;
      explorer.executions = 0;
      explorer.extend();
      if (!lessons.learned || budget.exhaustion() != null) {
        return new Explorer.Coverage(
            explorer.executions,
            budget.exhaustion() == null ? explorer.cutBy : budget.exhaustion());
      }
      if (lessons.values.size() > valuesProbed) {
        explorer = new ArmExplorer(program, budget, lessons);
      }
    }
  }

  private void extend() {
    List<Continuation> rest = new ArrayList<>(threads.size());
    boolean ended = true;
    for (ArmThread thread : threads) {
      if (thread.window.tooLong() && thread.pending() == 0) {
        cutBy = "a thread was stopped after " + ArmInstruction.MAX_PER_THREAD + " loads and stores";
      }
      ended &= thread.pending() == 0;
      Continuation left = thread.rest();
      if (left != null) {
        rest.add(left instanceof DependencyProbe probe ? probe.subject() : left);
      }
    }
    boolean gapless = rest.size() == threads.size();
    if (gapless && ended) {
      executions++;
      program.completed(graph, rest);
    } else if (!gapless || program.worthExtending(graph, rest)) {
      moveFrom(0, 0);
    }
  }

  /** Moves the first instruction that can, from this place in this thread on. */
  private void moveFrom(int number, int index) {
    if (number == threads.size()) {
      return;
    }
    ArmThread thread = threads.get(number);
    long pending = index == Long.SIZE ? 0 : thread.pending() & (-1L << index);
    for (; pending != 0; pending &= pending - 1) {
      ArmInstruction instruction = thread.instruction(Long.numberOfTrailingZeros(pending));
      if ((instruction.inputs & ~thread.performedMask()) == 0) {
        move(thread, instruction);
        if (!instruction.stores && mayBeWrittenLater(thread, instruction)) {
          letWait(number, instruction);
        }
        return;
      }
    }
    moveFrom(number + 1, 0);
  }

  /** Tries each position that coherence with the thread's other accesses and atomicity leave. */
  private void move(ArmThread thread, ArmInstruction instruction) {
    Cell cell = graph.cell(instruction.action.address());
    int oldest = 0;
    int newest = cell.stores.size();
    for (ArmAccess other : cell.accesses) {
      if (other.thread != thread) {
        continue;
      }
      if (other.index < instruction.index) {
        oldest = Math.max(oldest, other.seenPosition());
        if (instruction.isSecondHalf() && other.index == instruction.index - 1) {
          newest = Math.min(newest, other.seenPosition());
        }
      } else {
        int limit = other.seenPosition() - (other.stores || instruction.stores ? 1 : 0);
        newest = Math.min(newest, limit);
        if (other.secondHalf && other.index == instruction.index + 1) {
          oldest = Math.max(oldest, limit);
        }
      }
    }
    int since = thread.waitingSince[instruction.index];
    for (int position = newest; position >= oldest; position--) {
      ArmAccess there = cell.storeAt(position);
      if (instruction.stores
          ? position == cell.stores.size() || !cell.stores.get(position).isTiedToPredecessor()
          : (there == null ? ArmThread.NOT_WAITING : there.id) >= since) {
        take(instruction, new ArmAccess(graph.size(), thread, instruction, cell, position));
      }
    }
  }

  private void take(ArmInstruction instruction, ArmAccess access) {
    if (!mayGoOn()) {
      return;
    }
    ArmThread thread = access.thread;
    ArmThread.Window before = thread.window;
    graph.add(access);
    if (!access.stores && !thread.advancePast(instruction)) {
      // The thread ran ahead past something that this value, unlike those probed, does change.
      if (lessons.values.add(access.value)) {
        lessons.learned = true;
      } else {
        cutBy = "the code has a dependency that probing did not find";
      }
    } else if (graph.isConsistent()) {
      extend();
    }
    thread.window = before;
    graph.removeLast();
  }

  private void letWait(int number, ArmInstruction load) {
    if (!mayGoOn()) {
      return;
    }
    ArmThread thread = threads.get(number);
    ArmThread.Window before = thread.window;
    int since = thread.waitingSince[load.index];
    thread.waitingSince[load.index] = graph.size();
    if (since == ArmThread.NOT_WAITING) {
      thread.advancePast(load);
    }
    moveFrom(number, load.index + 1);
    thread.waitingSince[load.index] = since;
    thread.window = before;
  }

  private boolean mayGoOn() {
    return !lessons.learned && !program.hasAnswer() && budget.spend();
  }

  private boolean mayBeWrittenLater(ArmThread reader, ArmInstruction load) {
    long address = load.action.address();
    for (ArmThread thread : threads) {
      if (thread == reader
          ? thread.hasPendingStore(address, load.index)
          : thread.mayYetWrite(address)) {
        return true;
      }
    }
    return false;
  }
}
