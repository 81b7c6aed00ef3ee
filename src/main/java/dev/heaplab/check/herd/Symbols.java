package dev.heaplab.check.herd;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.litmus.LitmusProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a file's threads share: its locations, and the count of its operations. */
final class Symbols {
  private static final int MAX_LOCATIONS = Long.SIZE;

  private final List<LitmusProgram.Location> locations = new ArrayList<>();
  private final Map<String, Integer> addresses = new HashMap<>();
  private int operations;

  boolean has(Token name) {
    return addresses.containsKey(name.text());
  }

  /** A location that the initial state omits starts at 0. */
  int address(Token name) {
    Integer known = addresses.get(name.text());
    return known == null ? declare(name, 0) : known;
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
