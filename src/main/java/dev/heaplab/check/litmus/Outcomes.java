package dev.heaplab.check.litmus;

import dev.heaplab.check.Litmus;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of final states, no larger than the service can hold and send. */
final class Outcomes {
  private static final int MAX_JSON_BYTES = 8 << 20;

  /** Two quotes, a colon and a comma. */
  private static final int PUNCTUATION_BYTES = 4;

  private final List<String> names;
  private final int bytesBesideValues;
  private final Set<State> states = new HashSet<>();
  private long jsonBytes;

  Outcomes(List<String> names) {
    this.names = names;
    bytesBesideValues = names.stream().mapToInt(name -> name.length() + PUNCTUATION_BYTES).sum();
  }

  int size() {
    return states.size();
  }

  boolean contains(int[] values) {
    return states.contains(new State(values));
  }

  /** Adds a new state, or says that there is no room for it. */
  boolean add(int[] values) {
    if (states.size() == Litmus.MAX_OUTCOMES || jsonBytes > MAX_JSON_BYTES) {
      return false;
    }
    jsonBytes += bytesBesideValues;
    for (int value : values) {
      jsonBytes += Integer.toString(value).length();
    }
    return states.add(new State(values));
  }

  /**
   * The states in ascending order. A map is many times a state's size, so each is made on demand.
   */
  List<Map<String, Integer>> sorted() {
    List<int[]> sorted =
        states.stream().map(state -> state.values).sorted(Arrays::compare).toList();
    return new AbstractList<>() {
      @Override
      public int size() {
        return sorted.size();
      }

      @Override
      public Map<String, Integer> get(int index) {
        return named(sorted.get(index));
      }
    };
  }

  Map<String, Integer> named(int[] values) {
    Map<String, Integer> state = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      state.put(names.get(i), values[i]);
    }
    return state;
  }

  private static final class State {
    private final int[] values;

    State(int[] values) {
      this.values = values;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof State that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(values);
    }
  }
}
