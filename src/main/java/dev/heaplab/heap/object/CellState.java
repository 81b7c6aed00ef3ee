package dev.heaplab.heap.object;

import java.util.List;

/**
 * JavaScriptCore's five cell states. The blacks come first, so that "is black" is one comparison.
 */
public enum CellState {
  /** Scanned once since it was marked. */
  NEW_BLACK("NewBlack", 0),
  /** Scanned again, after a store made it grey. */
  OLD_BLACK("OldBlack", 1),
  /** Allocated, and not yet found by a collector. */
  NEW_WHITE("NewWhite", 2),
  /** Found, and waiting for its first scan. */
  NEW_GREY("NewGrey", 3),
  /** Stored into after its scan, and remembered for another. */
  OLD_GREY("OldGrey", 4);

  /** In the order of their codes. */
  public static final List<CellState> ALL = List.of(values());

  /** The highest code that is black. */
  public static final int BLACK_THRESHOLD = 1;

  private final String apiName;
  private final byte code;

  CellState(String apiName, int code) {
    this.apiName = apiName;
    this.code = (byte) code;
  }

  public static CellState of(byte code) {
    return ALL.get(code);
  }

  /** The byte in the header. */
  public byte code() {
    return code;
  }

  public String apiName() {
    return apiName;
  }

  public boolean isBlack() {
    return code <= BLACK_THRESHOLD;
  }

  /** The state that a scan leaves. */
  public CellState blackened() {
    if (this == NEW_WHITE) {
      throw new IllegalStateException("a white cell must be greyed before it is blackened");
    }
    return this == NEW_GREY ? NEW_BLACK : OLD_BLACK;
  }
}
