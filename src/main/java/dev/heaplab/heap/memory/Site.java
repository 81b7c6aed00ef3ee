package dev.heaplab.heap.memory;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every place where the engine touches memory that another thread may be using. */
public enum Site {
  /**
   * A mutator stores a reference. Partner: {@link #REFERENCE_LOAD}. Below release, a marker can
   * follow the reference and find the header that was there before the allocation.
   */
  REFERENCE_STORE("referenceStore", Access.STORE, Ordering.RELEASE, "A reference is stored"),

  /**
   * Between that store and the barrier's own access, while a marker or a refiner may be at work.
   * Partner: {@link #MARKER_FENCE}. Each side stores and then loads what the other stores; without
   * both fences, both can read the old value, and nobody traces the new reference:
   *
   * <pre>
   * mutator                      marker
   * a.slot = b                   state of a = black
   * (barrierFence)               (markerFence)
   * state of a is grey: done     a.slot is null: done
   * </pre>
   */
  BARRIER_FENCE("barrierFence", Access.FENCE, Ordering.SEQ_CST, "Between store and barrier"),

  /**
   * A cell state is loaded. Partner: {@link #STATE_STORE}. Unless atomic, the two are a data race.
   */
  STATE_LOAD("stateLoad", Access.LOAD, Ordering.MONOTONIC, "A cell's state is loaded"),

  /** A cell is greyed or blackened. Partner: {@link #STATE_LOAD}; the fences order the pair. */
  STATE_STORE("stateStore", Access.STORE, Ordering.MONOTONIC, "A cell changes its state"),

  /** A card is loaded. Partner: {@link #CARD_STORE}. Unless atomic, the two are a data race. */
  CARD_LOAD("cardLoad", Access.LOAD, Ordering.MONOTONIC, "A card is loaded"),

  /** A card is dirtied or cleaned. Partner: {@link #CARD_LOAD}; the fences order the pair. */
  CARD_STORE("cardStore", Access.STORE, Ordering.MONOTONIC, "A card is dirtied or cleaned"),

  /**
   * Straight after blackening or cleaning. Partner: {@link #BARRIER_FENCE}. Without it, the scan
   * can read a field before the blackening or cleaning is visible to the mutator that writes it.
   */
  MARKER_FENCE("markerFence", Access.FENCE, Ordering.SEQ_CST, "After blackening or cleaning"),

  /** A reference field is loaded. Partner: {@link #REFERENCE_STORE}, which says what breaks. */
  REFERENCE_LOAD("referenceLoad", Access.LOAD, Ordering.ACQUIRE, "A reference is loaded"),

  /** A marker claims a mark bit. Partner: itself. Atomicity alone lets exactly one marker win. */
  MARK_CAS("markCas", Access.CAS, Ordering.ACQ_REL, "A mark bit is claimed"),

  /** The load that a lost claim amounts to. Its default follows from {@link #MARK_CAS}. */
  MARK_CAS_FAILURE("markCasFailure", Access.CAS_FAILURE, Ordering.ACQUIRE, "That claim fails"),

  /**
   * A block offset table entry is stored. Partner: {@link #BOT_LOAD}. Below release, a walker can
   * be sent to a block whose header it does not see yet.
   */
  BOT_STORE("botStore", Access.STORE, Ordering.RELEASE, "A BOT entry is stored"),

  /** A block offset table entry is loaded. Partner: {@link #BOT_STORE}, which says what breaks. */
  BOT_LOAD("botLoad", Access.LOAD, Ordering.ACQUIRE, "A BOT entry is loaded"),

  /**
   * A worker claims an object, by pointing its mark at the copy that it has just made. Partners:
   * {@link #FORWARD_LOAD} and {@link #FORWARD_CAS_FAILURE}. Below release, another worker can
   * follow the mark and read what lay there before the copy:
   *
   * <pre>
   * winner                       another worker
   * copy of b = b                mark of b is the copy
   * mark of b = the copy         state of the copy: stale
   * </pre>
   */
  FORWARD_CAS("forwardCas", Access.CAS, Ordering.ACQ_REL, "An object is claimed for its copy"),

  /**
   * The load that a lost claim amounts to. Partner: {@link #FORWARD_CAS}, which says what breaks.
   */
  FORWARD_CAS_FAILURE(
      "forwardCasFailure", Access.CAS_FAILURE, Ordering.ACQUIRE, "That claim is lost"),

  /** A worker looks for a claim. Partner: {@link #FORWARD_CAS}, which says what breaks. */
  FORWARD_LOAD("forwardLoad", Access.LOAD, Ordering.ACQUIRE, "An object's mark is loaded"),

  /** A worker reads a slot that it alone holds, or an object that nobody changes before a claim. */
  COPY_LOAD("copyLoad", Access.LOAD, Ordering.NOT_ATOMIC),

  /**
   * A worker writes a copy, or a slot that it alone holds. {@link #FORWARD_CAS} publishes a copy.
   */
  COPY_STORE("copyStore", Access.STORE, Ordering.NOT_ATOMIC),

  /** A new cell's state is stored. It needs no ordering: {@link #SHAPE_STORE} publishes it. */
  STATE_INIT("stateInit", Access.STORE, Ordering.MONOTONIC),

  /**
   * A header's shape is stored, after the free remainder's header. Partner: {@link #SHAPE_LOAD}.
   * Without the pair, a walker can step over a new object onto a header that is not there yet.
   */
  SHAPE_STORE("shapeStore", Access.STORE, Ordering.RELEASE),

  /** A header's shape is loaded. Partner: {@link #SHAPE_STORE}, which says what breaks. */
  SHAPE_LOAD("shapeLoad", Access.LOAD, Ordering.ACQUIRE),

  /** A mark bit is tested. Partner: {@link #MARK_CAS}; the fences order the pair. */
  MARK_LOAD("markLoad", Access.LOAD, Ordering.MONOTONIC),

  /** Grey objects are put in a mailbox. {@link #HANDOFF_STORE} publishes them. */
  PACKET_STORE("packetStore", Access.STORE, Ordering.NOT_ATOMIC),

  /** Grey objects are taken from a mailbox, once {@link #HANDOFF_CAS} has claimed it. */
  PACKET_LOAD("packetLoad", Access.LOAD, Ordering.NOT_ATOMIC),

  /**
   * A mailbox is declared full or empty. Partners: {@link #HANDOFF_CAS} and {@link #HANDOFF_LOAD}.
   * Without release, the sender's greying can land after the receiver's blackening, leaving a grey
   * object that is on no stack and that the barrier ignores.
   */
  HANDOFF_STORE("handoffStore", Access.STORE, Ordering.RELEASE),

  /**
   * A mailbox is looked at. Partner: {@link #HANDOFF_STORE}, or a refill could overtake a reader.
   */
  HANDOFF_LOAD("handoffLoad", Access.LOAD, Ordering.ACQUIRE),

  /** A full mailbox is claimed. Partner: {@link #HANDOFF_STORE}, which says what breaks. */
  HANDOFF_CAS("handoffCas", Access.CAS, Ordering.ACQUIRE);

  /** The sites whose ordering the user chooses. The others are fixed. */
  public static final List<Site> CONFIGURABLE =
      Arrays.stream(values()).filter(site -> site.help != null).toList();

  /** Those at which the workers of one pause race with each other. */
  public static final List<Site> FORWARDING =
      List.of(FORWARD_CAS, FORWARD_CAS_FAILURE, FORWARD_LOAD);

  private final String apiName;
  private final Access access;
  private final Ordering defaultOrdering;

  private final @Nullable String help;

  Site(String apiName, Access access, Ordering fixedOrdering) {
    this(apiName, access, fixedOrdering, null);
  }

  Site(String apiName, Access access, Ordering defaultOrdering, @Nullable String help) {
    this.help = help;
    this.apiName = apiName;
    this.access = access;
    this.defaultOrdering = defaultOrdering;
  }

  public String apiName() {
    return apiName;
  }

  public Access access() {
    return access;
  }

  /**
   * For the failure of a compare-and-swap, the site of its success, which is declared before it.
   */
  public Site success() {
    return CONFIGURABLE.get(CONFIGURABLE.indexOf(this) - 1);
  }

  public Ordering defaultOrdering() {
    return defaultOrdering;
  }

  /** What a user who chooses its ordering is told of it. */
  public @Nullable String help() {
    return help;
  }
}
