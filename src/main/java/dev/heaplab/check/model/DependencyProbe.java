package dev.heaplab.check.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the dependencies of code that can be run but not read, by experiment. Beside the thread run
 * its shadows, each of which was given another value at one load and the same values ever since.
 *
 * <ul>
 *   <li>A shadow that goes to another site, or ends, shows a branch on that load.
 *   <li>Shadows that use two or more other addresses show an address dependency, and those that
 *       store two or more other values a data dependency.
 *   <li>Just one other address or value could be a branch's doing, and is given only the order that
 *       both readings share.
 * </ul>
 *
 * <p>So a dependency counts only if the load really changes what the thread does. One that is
 * merely written down, such as {@code r ^ r}, is never relied on, since a compiler may remove it.
 */
final class DependencyProbe implements AnalysedContinuation {
  /** What a search has found out about its threads. After each new lesson, it starts again. */
  static final class Lessons {
    /** The values that every load is tried with. Flags and states are small numbers. */
    final Set<Integer> values = new TreeSet<>(List.of(-1, 0, 1, 2, 3, 4));

    boolean learned;
  }

  /**
   * Offsets and references have valid neighbours; the far ones survive a shift to a table index.
   */
  private static final int[] NUDGES = {-2, -1, 1, 2, 256, 512};

  /** {@code thread} is null once it has thrown. */
  private record Shadow(int load, @Nullable Continuation thread) {}

  private final Continuation subject;
  private final Lessons lessons;

  /** By address, the latest point at which the thread has been seen to write there. */
  private final Map<Long, Integer> lastWrites;

  private final int actions;
  private final int loads;
  private final List<Shadow> shadows = new ArrayList<>();
  private final Dependencies dependencies;
  private final Map<Integer, DependencyProbe> successors = new HashMap<>();

  static DependencyProbe of(Continuation subject, Lessons lessons) {
    return new DependencyProbe(subject, lessons, null, List.of());
  }

  private DependencyProbe(
      Continuation subject,
      Lessons lessons,
      @Nullable DependencyProbe parent,
      List<Shadow> candidates) {
    this.subject = subject;
    this.lessons = lessons;
    lastWrites = parent == null ? new HashMap<>() : parent.lastWrites;
    actions = parent == null ? 0 : parent.actions + 1;
    loads = parent == null ? 0 : parent.loads + (parent.next().reads() ? 1 : 0);
    long control = parent == null ? 0 : parent.dependencies.control();
    Action action = subject.action();
    dependencies =
        action == null ? new Dependencies(0, 0, 0, control) : compare(action, candidates, control);
    if (action != null && action.mayWrite() && !mayWrite(action.address())) {
      lastWrites.put(action.address(), actions);
      lessons.learned = true;
    }
  }

  Continuation subject() {
    return subject;
  }

  @Override
  public @Nullable Action action() {
    return subject.action();
  }

  @Override
  public Dependencies dependencies() {
    return dependencies;
  }

  @Override
  public boolean mayWrite(long address) {
    return actions <= lastWrites.getOrDefault(address, -1);
  }

  @Override
  public boolean mayWriteAnywhere() {
    return lastWrites.values().stream().anyMatch(last -> actions <= last);
  }

  @Override
  public DependencyProbe after(int value) {
    return successors.computeIfAbsent(value, this::advance);
  }

  private Action next() {
    return Objects.requireNonNull(subject.action());
  }

  private DependencyProbe advance(int value) {
    Action action = next();
    boolean swapped = action.kind().compares() && value == action.expected();
    List<Shadow> advanced = new ArrayList<>();
    for (Shadow shadow : shadows) {
      Continuation thread = Objects.requireNonNull(shadow.thread());
      int same = swapped ? Objects.requireNonNull(thread.action()).expected() : value;
      advanced.add(new Shadow(shadow.load(), tryAfter(thread, same)));
    }
    if (action.reads()) {
      IntStream.concat(
              lessons.values.stream().mapToInt(Integer::intValue),
              IntStream.of(NUDGES).map(nudge -> value + nudge))
          .distinct()
          .filter(other -> other != value)
          .forEach(other -> advanced.add(new Shadow(loads, tryAfter(subject, other))));
    }
    return new DependencyProbe(subject.after(value), lessons, this, advanced);
  }

  /**
   * A value that could never be there may fail a bounds check, which is a branch like any other.
   */
  private static @Nullable Continuation tryAfter(Continuation thread, int value) {
    try {
      return thread.after(value);
    } catch (RuntimeException | AssertionError _) {
      return null;
    }
  }

  /** Keeps the shadows that are still on the thread's path, and sees how they differ from it. */
  private Dependencies compare(Action action, List<Shadow> candidates, long earlierControl) {
    long control = earlierControl;
    Variety addresses = new Variety();
    Variety values = new Variety();
    for (Shadow shadow : candidates) {
      Action other = shadow.thread() == null ? null : shadow.thread().action();
      if (other == null || other.kind() != action.kind() || !other.mode().equals(action.mode())) {
        control |= 1L << shadow.load();
        continue;
      }
      shadows.add(shadow);
      addresses.note(shadow.load(), action.address(), other.address());
      values.note(shadow.load(), action.value(), other.value());
      if (other.expected() != action.expected()) {
        control |= 1L << shadow.load();
      }
    }
    control |= addresses.changed & ~addresses.varied;
    return new Dependencies(addresses.varied, values.varied, values.changed, control);
  }

  /** The loads that changed a number at all, and those that changed it in more than one way. */
  private static final class Variety {
    private final Set<List<Long>> seen = new HashSet<>();
    private long changed;
    private long varied;

    void note(int load, long original, long other) {
      if (other != original && seen.add(List.of((long) load, other))) {
        varied |= changed & (1L << load);
        changed |= 1L << load;
      }
    }
  }
}
