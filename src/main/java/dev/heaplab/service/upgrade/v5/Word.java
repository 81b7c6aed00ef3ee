package dev.heaplab.service.upgrade.v5;

import java.util.regex.Pattern;

/** One word of pasted text, without the quotes and brackets around it. */
record Word(Kind kind, String text, Place place) {
  private static final Pattern JAVA =
      Pattern.compile(
          "(.*[/\\\\=])?(javaw?|(?i:javaw?\\.exe))|(?i)[$%]\\{?_?java(_?(cmd|exe|bin))?[}%]?");

  enum Kind {
    /** Begins with {@code -X} or {@code -D}, which marks a JVM's option in any wrapper. */
    OPTION,
    PLAIN,
    /** The end of the quotes around earlier words. */
    CLOSING_QUOTE,
    /** What ends a command within a line, such as {@code ;} or a list's {@code ]}. */
    TERMINATOR
  }

  /** Where a word stands. A line that another one continues is no new line. */
  enum Place {
    SAME_LINE,
    NEW_LINE,
    INDENTED_LINE,
    /** First on its line, after a YAML list's dash or a quote. */
    LIST_ITEM
  }

  boolean isJava() {
    return kind == Kind.PLAIN && JAVA.matcher(text).matches();
  }
}
