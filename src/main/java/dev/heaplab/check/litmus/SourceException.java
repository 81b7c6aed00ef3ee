package dev.heaplab.check.litmus;

/** A mistake in a litmus file, at a line and a column that count from 1. */
public final class SourceException extends IllegalArgumentException {
  public static final String FIELD = "litmus.source";
  private static final long serialVersionUID = 1;

  private final int line;
  private final int column;

  public SourceException(int line, int column, String problem) {
    super(at(line, column, problem));
    this.line = line;
    this.column = column;
  }

  /** Also the form of a warning. */
  public static String at(int line, int column, String remark) {
    return FIELD + ", line " + line + ", column " + column + ": " + remark;
  }

  public int line() {
    return line;
  }

  public int column() {
    return column;
  }
}
