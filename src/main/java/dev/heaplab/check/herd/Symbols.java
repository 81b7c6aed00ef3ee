package dev.heaplab.check.herd;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.litmus.LitmusProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What a file's threads share: its locations, and the count of its operations. */
final class Symbols {
  private static final int MAX_LOCATIONS = Long.SIZE;

  private final List<LitmusProgram.Location> locations = new ArrayList<>();
  private final Map<String, Integer> addresses = new HashMap<>();
  private final Set<String> passed = new TreeSet<>();
  private final Set<String> accessed = new TreeSet<>();
  private int operations;

  private boolean has(Token name) {
    return addresses.containsKey(name.text());
  }

  /** A location that the initial state omits starts at 0. */
  private int address(Token name) {
    Integer known = addresses.get(name.text());
    return known == null ? declare(name, 0) : known;
  }

  /** As a thread's parameter. */
  int pass(Token name) {
    passed.add(name.text());
    return address(name);
  }

  void access(Token name) {
    accessed.add(name.text());
  }

  /** Refuses an initial value that reaches no thread: it was meant for another location. */
  void requirePassed(Token name) {
    if (!passed.contains(name.text())) {
      throw name.unknown("no thread has a location " + name.quoted(), passed);
    }
  }

  /** The address of a location that the condition names. */
  int observed(Token name) {
    if (!accessed.contains(name.text())) {
      throw name.unknown("no thread uses a location " + name.quoted(), accessed);
    }
    return address(name);
  }

  int declare(Token name, int initialValue) {
    if (has(name)) {
      throw name.error(name.quoted() + " already has an initial value");
    }
    if (locations.size() == MAX_LOCATIONS) {
      throw name.error("a file may have at most " + MAX_LOCATIONS + " locations");
    }
    addresses.put(name.text(), locations.size());
    locations.add(new LitmusProgram.Location(name.text(), initialValue));
    return locations.size() - 1;
  }

  void countOperation(Token at) {
    if (++operations > Litmus.MAX_SOURCE_OPERATIONS) {
      throw at.error(
          "a file may have at most " + Litmus.MAX_SOURCE_OPERATIONS + " accesses and fences");
    }
  }

  List<LitmusProgram.Location> locations() {
    return locations;
  }
}
