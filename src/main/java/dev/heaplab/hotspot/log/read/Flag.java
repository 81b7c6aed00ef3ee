package dev.heaplab.hotspot.log.read;

import dev.heaplab.settings.Sizes;
import org.jspecify.annotations.Nullable;

/**
 * A JVM flag that a log can betray.
 *
 * @param field the heap's setting that it stands for
 * @param prefix what comes before its value
 * @param usual the JVM's own choice, which a command line need not give
 */
public record Flag(String field, String prefix, Form form, @Nullable Long usual) {
  /** How a value is written. */
  public enum Form {
    SIZE,
    NUMBER,
    SWITCH
  }

  public static final Flag INITIAL_HEAP = new Flag("initialSize", "-Xms", Form.SIZE, null);

  /** Unlike {@code -Xms}, it leaves the heap free to shrink below its start. */
  public static final Flag SHRINKABLE_HEAP =
      new Flag("initialSize", "-XX:InitialHeapSize=", Form.SIZE, null);

  public static final Flag HEAP = new Flag("size", "-Xmx", Form.SIZE, null);
  public static final Flag YOUNG = new Flag("youngSize", "-Xmn", Form.SIZE, null);
  public static final Flag MAX_TENURING_THRESHOLD =
      new Flag("maxTenuringThreshold", "-XX:MaxTenuringThreshold=", Form.NUMBER, 15L);
  public static final Flag CARD_SIZE =
      new Flag("cardSize", "-XX:GCCardSizeInBytes=", Form.NUMBER, 512L);
  public static final Flag COMPACT_HEADERS =
      new Flag("compactHeaders", "UseCompactObjectHeaders", Form.SWITCH, 0L);

  public static final Flag SURVIVOR_RATIO = number("survivorRatio", "SurvivorRatio", 8L);
  public static final Flag TARGET_SURVIVOR_RATIO =
      number("targetSurvivorRatio", "TargetSurvivorRatio", 50L);

  public static Flag number(String field, String name, @Nullable Long usual) {
    return new Flag(field, "-XX:" + name + "=", Form.NUMBER, usual);
  }

  /** As the JVM's manual has it. */
  public String name() {
    return prefix.replace("-XX:", "").replace("=", "");
  }

  public String spell(long value) {
    return switch (form) {
      case SIZE -> prefix + Sizes.spell(value);
      case NUMBER -> prefix + value;
      case SWITCH -> "-XX:" + (value == 0 ? "-" : "+") + prefix;
    };
  }
}
