package dev.heaplab.hotspot.flags;

import dev.heaplab.settings.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options in a text, in the order in which a JVM reads them, and what is doubtful about them.
 */
public final class PastedText {
  private static final Pattern FLAG_TABLE_ROW =
      Pattern.compile("(?m)^ *+\\w++ ++(\\w++) ++:?= ?(\\S*+) ++\\{[^\\n]*}[ \\t]*$");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?<![-\\w.:])(\\w++)=[\"']?([\\w.]{1,30}+)(?![^\\s\"';])");
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(\\w++)(?::?[-=]([\\w.]++))?}|\\$\\((\\w++)\\)|\\$(\\w++)|%(\\w++)%");

  /** Far more than any command line. The rest is passed over, which bounds time and memory. */
  private static final int MAX_CHARS = 1 << 19;

  private final @Nullable String text;
  private final List<Option> options = new ArrayList<>();
  private final List<String> doubts = new ArrayList<>();

  /** {@code text} is null if the request has none. */
  public PastedText(@Nullable String text) {
    this.text = text;
    if (text != null) {
      String head = text;
      if (text.length() > MAX_CHARS) {
        head =
            text.substring(
                0,
                Math.max(
                    0,
                    Math.max(text.lastIndexOf(' ', MAX_CHARS), text.lastIndexOf('\n', MAX_CHARS))));
        doubts.add("only the words in the first " + MAX_CHARS + " characters were read");
      }
      read(FLAG_TABLE_ROW.matcher(inAscii(head)).replaceAll(PastedText::asOption));
    }
  }

  /** Undoes what editors and web pages do to line ends, blanks, quotes and dashes. */
  private static String inAscii(String text) {
    return text.replaceAll("\\r\\n?", "\n")
        .replaceAll("[\\p{Zs}\\p{Cf}\\x00]", " ")
        .replaceAll("[\\u201C\\u201D]", "\"")
        .replaceAll("[\\u2018\\u2019]", "'")
        .replaceAll("[\\u2010-\\u2014\\u2212]", "-");
  }

  /** A row of {@code -XX:+PrintFlagsFinal} or {@code jcmd PID VM.flags -all}. */
  private static String asOption(MatchResult row) {
    String value = row.group(2);
    Object typed = value.equals("true") || value.equals("false") ? Boolean.valueOf(value) : value;
    return row.group().contains("{default}")
        ? ""
        : Matcher.quoteReplacement(JvmFlags.spell(row.group(1), typed));
  }

  private void read(String plain) {
    CommandLine line = new CommandLine(Words.of(plain, false));
    if (line.options().stream().noneMatch(option -> option.text().startsWith("-X"))) {
      // As in mvn -DargLine=-Xmx1g. Beside a JVM's own flags, such a value is for some other JVM.
      CommandLine inProperties = new CommandLine(Words.of(plain, true));
      if (inProperties.options().stream().anyMatch(option -> option.text().startsWith("-X"))) {
        doubts.add("the only flags are in the value of a -D option; read those");
        line = inProperties;
      }
    }
    Map<String, String> variables = new HashMap<>();
    ASSIGNMENT.matcher(plain).results().forEach(set -> variables.put(set.group(1), set.group(2)));
    line.options().forEach(option -> options.add(expand(option, variables)));
    line.unread().forEach(name -> doubts.add(notRead(name)));
    if (line.commandsWithFlags() > 1) {
      doubts.add(
          "there are %d java commands, which were read as one; paste the one that you mean"
              .formatted(line.commandsWithFlags()));
    }
    if (options.isEmpty() && !plain.isBlank()) {
      doubts.add("found no JVM flag in " + Spelling.show(plain.strip()));
    }
  }

  /** Fills in the variables that the text itself sets, or gives a default. */
  private Option expand(Option option, Map<String, String> variables) {
    if (option.isProperty()) {
      return option;
    }
    String expanded =
        VARIABLE
            .matcher(option.text())
            .replaceAll(
                use -> {
                  String name = use.group().replaceAll("^\\W+|(?<=\\w)\\W.*", "");
                  String absent = use.group(2) == null ? use.group() : use.group(2);
                  return Matcher.quoteReplacement(variables.getOrDefault(name, absent));
                });
    if (!expanded.equals(option.text())) {
      doubts.add("read " + Spelling.shorten(option.text()) + " as " + Spelling.shorten(expanded));
    }
    return new Option(expanded, option.position(), option.reach());
  }

  static String notRead(String source) {
    return "the options in " + Spelling.shorten(source) + " were not read; paste them too";
  }

  public @Nullable String text() {
    return text;
  }

  List<Option> options() {
    return options;
  }

  List<String> doubts() {
    return doubts;
  }
}
