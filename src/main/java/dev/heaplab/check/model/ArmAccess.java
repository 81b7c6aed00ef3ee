package dev.heaplab.check.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link ArmInstruction} that has been performed. */
final class ArmAccess {
  /** One address. Position 0 of its coherence order is the initial value. */
  static final class Cell {
    final int initialValue;

    /** The stores in coherence order: position p is element p - 1. */
    final List<ArmAccess> stores = new ArrayList<>();

    final List<ArmAccess> accesses = new ArrayList<>();

    Cell(int initialValue) {
      this.initialValue = initialValue;
    }

    @Nullable ArmAccess storeAt(int position) {
      return position == 0 ? null : stores.get(position - 1);
    }

    int valueAt(int position) {
      return position == 0 ? initialValue : stores.get(position - 1).value;
    }
  }

  /** Its place in the order in which accesses were performed. */
  final int id;

  final ArmThread thread;
  final int index;
  final Cell cell;
  final boolean stores;

  /** Whether it is the store of a read-modify-write. */
  final boolean secondHalf;

  /** What it stored or found. */
  final int value;

  /** The store that a load read, or null for the initial value. */
  final @Nullable ArmAccess source;

  /** A store's place in coherence order, which moves as other stores are put before it. */
  int position;

  /** The latest searches for a cycle that entered it and left it. */
  long entered;

  long left;

  /** The access that reads the store at {@code position}, or stores just after it. */
  ArmAccess(int id, ArmThread thread, ArmInstruction instruction, Cell cell, int position) {
    this.id = id;
    this.thread = thread;
    this.cell = cell;
    this.position = position + 1;
    index = instruction.index;
    stores = instruction.stores;
    secondHalf = instruction.isSecondHalf();
    source = stores ? null : cell.storeAt(position);
    value =
        stores
            ? instruction.action.valueWrittenOver(cell.valueAt(position))
            : cell.valueAt(position);
  }

  /** The coherence position of the store that this is, or else of the one it read. */
  int seenPosition() {
    if (stores) {
      return position;
    }
    return source == null ? 0 : source.position;
  }

  /** Nothing may come between the halves of a read-modify-write, once both are there. */
  boolean isTiedToPredecessor() {
    return secondHalf && thread.performed(index - 1) != null;
  }
}
