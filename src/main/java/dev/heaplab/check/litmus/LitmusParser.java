package dev.heaplab.check.litmus;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.Litmus.Operation;
import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Action.Kind;
import dev.heaplab.check.model.Action.Mode;
import dev.heaplab.heap.memory.Access;
import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Validates a program that lists its operations, and gives its locations addresses. */
public final class LitmusParser {
  private static final Pattern NAME = Pattern.compile("(?=.*\\S)\\P{Cc}{1,40}");
  private static final List<Kind> KINDS = List.of(Kind.LOAD, Kind.STORE, Kind.CAS, Kind.FENCE);

  private final List<String> registers = new ArrayList<>();
  private final List<String> locations = new ArrayList<>();
  private final Consumer<String> warnings;

  private LitmusParser(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  public static LitmusProgram parse(Litmus litmus, Consumer<String> warnings) {
    LitmusParser parser = new LitmusParser(warnings);
    List<List<Action>> threads = parser.threads(required("litmus.threads", litmus.threads()));
    return new OperationList(
            threads, parser.registers, parser.locations, parser.forbidden(litmus.forbidden()))
        .compile();
  }

  private List<List<Action>> threads(List<@Nullable List<@Nullable Operation>> given) {
    requireCount(given.size(), "threads", Litmus.MAX_THREADS);
    requireCount(
        given.stream().mapToLong(thread -> thread == null ? 0 : thread.size()).sum(),
        "operations",
        Litmus.MAX_OPERATIONS);
    List<List<Action>> threads = new ArrayList<>();
    for (List<@Nullable Operation> thread : given) {
      String threadField = "litmus.threads[" + threads.size() + "]";
      List<Action> actions = new ArrayList<>();
      for (Operation operation : required(threadField, thread)) {
        String field = threadField + "[" + actions.size() + "]";
        actions.add(action(field, required(field, operation)));
      }
      threads.add(actions);
    }
    return threads;
  }

  private static void requireCount(long count, String things, int max) {
    if (count < 1 || count > max) {
      throw new InvalidSettingException(
          "litmus.threads", "has " + count + " " + things + ", but must have from 1 to " + max);
    }
  }

  private Action action(String field, Operation given) {
    Kind kind = Spelling.choose(field + ".op", given.op(), KINDS, Kind::apiName);
    refuseStrayFields(field, kind, given);
    Access access = kind.access();
    Mode mode = mode(field + ".ordering", access, given.ordering(), Ordering.SEQ_CST);
    if (kind == Kind.FENCE) {
      return Action.fence(mode);
    }
    long address = address(field + ".location", given.location());
    if (kind == Kind.STORE) {
      return Action.store(address, number(field + ".value", given.value()), mode);
    }
    declareRegister(field + ".register", given.register());
    if (kind == Kind.LOAD) {
      return Action.load(address, mode);
    }
    Ordering derived = mode.ordering().strongestFailure();
    return Action.cas(
        address,
        number(field + ".expected", given.expected()),
        number(field + ".value", given.value()),
        mode,
        given.failureOrdering() == null
            ? new Mode(derived, null)
            : mode(
                field + ".failureOrdering", Access.CAS_FAILURE, given.failureOrdering(), derived));
  }

  private static void refuseStrayFields(String field, Kind kind, Operation given) {
    refuseUnless(kind != Kind.FENCE, field + ".location", given.location(), kind);
    refuseUnless(
        kind == Kind.LOAD || kind == Kind.CAS, field + ".register", given.register(), kind);
    refuseUnless(kind == Kind.STORE || kind == Kind.CAS, field + ".value", given.value(), kind);
    refuseUnless(kind == Kind.CAS, field + ".expected", given.expected(), kind);
    refuseUnless(kind == Kind.CAS, field + ".failureOrdering", given.failureOrdering(), kind);
  }

  private static void refuseUnless(boolean used, String field, @Nullable Object value, Kind kind) {
    if (!used && value != null) {
      throw new InvalidSettingException(
          field, "is \"" + value + "\", but a " + kind.apiName() + " has no such field");
    }
  }

  private Mode mode(String field, Access access, @Nullable Object given, Ordering unknown) {
    Object value = required(field, given);
    if (!(value instanceof Integer || value instanceof Long || value instanceof BigInteger)) {
      return new Mode(access.parse(field, value.toString()), null);
    }
    Optional<Ordering> known = Ordering.ofCode((long) ((Number) value).doubleValue());
    if (known.isEmpty()) {
      warnings.accept(field + " is the unknown code " + value + ", read as " + unknown.apiName());
    }
    return new Mode(access.require(field, known.orElse(unknown)), null);
  }

  private long address(String field, @Nullable String given) {
    String name = name(field, given);
    if (registers.contains(name)) {
      throw new InvalidSettingException(field, "is \"" + name + "\", which names a register");
    }
    if (!locations.contains(name)) {
      locations.add(name);
    }
    return locations.indexOf(name);
  }

  private void declareRegister(String field, @Nullable String given) {
    String name = name(field, given);
    if (registers.contains(name) || locations.contains(name)) {
      throw new InvalidSettingException(
          field, "is \"" + name + "\", but must differ from every location and other register");
    }
    registers.add(name);
  }

  private Map<String, Integer> forbidden(@Nullable Map<String, @Nullable Long> given) {
    Map<String, Integer> forbidden = new LinkedHashMap<>();
    if (given == null) {
      return forbidden;
    }
    if (given.isEmpty()) {
      throw new InvalidSettingException(
          "litmus.forbidden", "is empty, but must name at least one register or location");
    }
    given.forEach(
        (name, value) -> {
          String field = "litmus.forbidden." + name;
          if (!registers.contains(name) && !locations.contains(name)) {
            throw new InvalidSettingException(
                field, "is not among the registers " + registers + " or locations " + locations);
          }
          forbidden.put(name, number(field, value));
        });
    return forbidden;
  }

  private static String name(String field, @Nullable String given) {
    String name = required(field, given);
    if (name.length() > 40 || !NAME.matcher(name).matches()) {
      throw new InvalidSettingException(
          field, "is \"" + name + "\", but must be from 1 to 40 printable characters");
    }
    return name;
  }

  private static int number(String field, @Nullable Long given) {
    long value = required(field, given);
    InvalidSettingException.requireRange(field, value, Integer.MIN_VALUE, Integer.MAX_VALUE);
    return (int) value;
  }

  private static <T> T required(String field, @Nullable T value) {
    if (value == null) {
      throw new InvalidSettingException(field, "is missing");
    }
    return value;
  }
}
