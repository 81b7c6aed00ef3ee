package dev.heaplab.check.model;

import dev.heaplab.check.model.ArmAccess.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongToIntFunction;

/**
 * An execution graph whose threads may have gaps, and Arm's rule that ordered-before is acyclic.
 */
final class ArmGraph extends Execution {
  private final List<ArmThread> threads;
  private final LongToIntFunction initialValues;
  private final Map<Long, Cell> cells = new HashMap<>();
  private final List<ArmAccess> accesses = new ArrayList<>();
  private long search;

  ArmGraph(List<ArmThread> threads, LongToIntFunction initialValues) {
    this.threads = threads;
    this.initialValues = initialValues;
  }

  @Override
  public int size() {
    return accesses.size();
  }

  @Override
  public int finalValue(long address) {
    Cell cell = cell(address);
    return cell.valueAt(cell.stores.size());
  }

  Cell cell(long address) {
    return cells.computeIfAbsent(address, at -> new Cell(initialValues.applyAsInt(at)));
  }

  void add(ArmAccess access) {
    accesses.add(access);
    access.thread.perform(access);
    access.cell.accesses.add(access);
    if (access.stores) {
      access.cell.stores.add(access.position - 1, access);
      renumber(access.cell, access.position);
    }
  }

  void removeLast() {
    ArmAccess access = accesses.removeLast();
    access.thread.undo(access);
    access.cell.accesses.removeLast();
    if (access.stores) {
      access.cell.stores.remove(access.position - 1);
      renumber(access.cell, access.position - 1);
    }
  }

  private static void renumber(Cell cell, int fromIndex) {
    for (int i = fromIndex; i < cell.stores.size(); i++) {
      cell.stores.get(i).position = i + 1;
    }
  }

  /** Whether the graph is consistent, given that it was before its newest access. */
  boolean isConsistent() {
    ArmAccess newest = accesses.getLast();
    search++;
    if (newest.thread.performedMask() >>> newest.index == 1) {
      // Last in its thread and in coherence order, it would have no edge leaving it.
      return newest.seenPosition() == newest.cell.stores.size() || !leadsBackToCycle(newest);
    }
    // Filling a gap can also order the instructions on either side of it.
    for (ArmAccess access : accesses) {
      if (leadsBackToCycle(access)) {
        return false;
      }
    }
    return true;
  }

  /** Follows ordered-before backwards: the thread's own order, and rf, co and fr from others. */
  private boolean leadsBackToCycle(ArmAccess access) {
    if (access.entered == search) {
      return access.left != search;
    }
    access.entered = search;
    ArmThread thread = access.thread;
    long earlier = thread.instruction(access.index).orderedAfter & thread.performedMask();
    for (; earlier != 0; earlier &= earlier - 1) {
      if (leadsBackToCycle(performed(thread, Long.numberOfTrailingZeros(earlier)))) {
        return true;
      }
    }
    if (access.stores) {
      for (ArmAccess other : access.cell.accesses) {
        if (other.thread != thread
            && other.seenPosition() < access.position
            && leadsBackToCycle(other)) {
          return true;
        }
      }
    } else if (access.source != null
        && access.source.thread != thread
        && leadsBackToCycle(access.source)) {
      return true;
    }
    access.left = search;
    return false;
  }

  /** For a graph without gaps. Halves are joined again, and fences put back. */
  @Override
  List<Event> inReadingOrder() {
    List<Event> events = new ArrayList<>();
    Map<Cell, Location> locations = new HashMap<>();
    Map<ArmAccess, Event> eventOf = new HashMap<>();
    for (int number = 0; number < threads.size(); number++) {
      ArmThread thread = threads.get(number);
      int first = events.size();
      int index = 0;
      Continuation rest = thread.start;
      for (Action action = rest.action(); action != null; action = rest.action()) {
        int place = events.size() - first;
        if (action.kind() == Action.Kind.FENCE) {
          events.add(new Event(events.size(), number, place, action, null, 0, false));
        } else if (index < Long.SIZE && thread.performed(index) != null) {
          ArmAccess access = performed(thread, index);
          int found = access.stores ? 0 : access.value;
          Location location =
              locations.computeIfAbsent(access.cell, cell -> new Location(cell.initialValue, 0));
          boolean writes = action.writesOnFinding(found);
          Event event = new Event(events.size(), number, place, action, location, found, writes);
          events.add(event);
          eventOf.put(access, event);
          index = thread.instruction(index).nextIndex();
          if (writes) {
            eventOf.put(performed(thread, index - 1), event);
          }
        } else {
          break;
        }
        rest = rest.after(events.getLast().valueRead);
      }
    }
    eventOf.forEach(
        (access, event) -> {
          if (access.stores) {
            event.position = access.position;
          } else {
            event.source = eventOf.get(access.source);
          }
        });
    return ReadingOrder.onArm(events);
  }

  private static ArmAccess performed(ArmThread thread, int index) {
    return Objects.requireNonNull(thread.performed(index));
  }
}
