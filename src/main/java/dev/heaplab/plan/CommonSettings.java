package dev.heaplab.plan;

import dev.heaplab.settings.FieldDescription;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** The settings that every heap has. */
public final class CommonSettings {
  static final long MIN_BYTES = 256L << 10;

  /** Compressed references reach 32 GiB. */
  static final long MAX_BYTES = 31L << 30;

  static final List<Long> CARD_SIZES = List.of(32L, 64L, 128L, 256L, 512L, 1024L);

  /** Those whose policies are modelled, oldest first. */
  public static final List<Long> JDKS = List.of(17L, 21L, 25L);

  public static final Setting<Long> SIZE =
      Setting.of("size", ValueType.SIZE, 96L << 20, "The maximum, from 256k to 31g")
          .flag("MaxHeapSize");
  public static final Setting<Long> INITIAL_SIZE =
      Setting.derived("initialSize", ValueType.SIZE, "size", "Where a heap that grows begins")
          .flag("InitialHeapSize");
  public static final Setting<Long> CARD_SIZE =
      Setting.of("cardSize", ValueType.SIZE, 512L, "In bytes").flag("GCCardSizeInBytes");
  public static final Setting<Boolean> COMPACT_HEADERS =
      Setting.of("compactHeaders", ValueType.SWITCH, false, "8-byte headers")
          .flag("UseCompactObjectHeaders");
  public static final Setting<Long> MEMORY =
      Setting.derived(
              "machine.memory",
              ValueType.SIZE,
              "assumed",
              "Of the container or host, unless a log or recording gives it")
          .range(1 << 20, 1L << 50)
          .asAssumption();
  public static final Setting<Long> PROCESSORS =
      Setting.derived(
              "machine.processors",
              ValueType.WHOLE,
              "2",
              "Its processors, or its CPU limit rounded up")
          .range(1, 1 << 16)
          .asAssumption();
  public static final Setting<Long> JDK =
      Setting.derived("jdk", ValueType.WHOLE, "25", "Whose flags and policies apply")
          .asAssumption();

  static final List<Setting<?>> ALL =
      List.of(SIZE, INITIAL_SIZE, CARD_SIZE, COMPACT_HEADERS, MEMORY, PROCESSORS, JDK);

  private CommonSettings() {}

  /** Whether a field says where the JVM runs, and not what its heap is. */
  static boolean isOfPlatform(String field) {
    return Stream.of(MEMORY, PROCESSORS, JDK).anyMatch(setting -> setting.name().equals(field));
  }

  static Stream<FieldDescription> describe() {
    return Stream.of(
        SIZE.describe(),
        INITIAL_SIZE.describe(),
        CARD_SIZE.describe().among(CARD_SIZES),
        COMPACT_HEADERS.describe(),
        MEMORY.describe(),
        PROCESSORS.describe(),
        JDK.describe().among(JDKS));
  }
}
