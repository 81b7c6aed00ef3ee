package dev.heaplab.hotspot.flags;

import static dev.heaplab.hotspot.flags.JvmFlags.refusal;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the options in a text, in the order in which a JVM reads them. */
final class PastedText {
  private static final Pattern FLAG_TABLE_ROW =
      Pattern.compile("(?m)^ *+\\w++ ++(\\w++) ++:?= ?(\\S*+) ++\\{[^\\n]*}[ \\t]*$");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?<![-\\w.:])(\\w++)=[\"']?([\\w.]{1,30}+)(?![^\\s\"';])");
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(\\w++)(?::?[-=]([\\w.]++))?}|\\$\\((\\w++)\\)|\\$(\\w++)|%(\\w++)%");

  /** Far more than any command line. It bounds time and memory. */
  private static final int MAX_CHARS = 1 << 19;

  private PastedText() {}

  static List<Option> options(String text, int jdk) {
    if (text.length() > MAX_CHARS) {
      throw refusal("has %d characters, but may have %d".formatted(text.length(), MAX_CHARS));
    }
    String plain = FLAG_TABLE_ROW.matcher(inAscii(text)).replaceAll(PastedText::asOption);
    CommandLine line = commandLine(plain, jdk);
    if (!line.unread().isEmpty()) {
      throw notRead(line.unread().getFirst());
    }
    if (line.commandsWithFlags() > 1) {
      throw refusal(
          "has %d java commands; paste the one that you mean".formatted(line.commandsWithFlags()));
    }
    if (line.options().isEmpty() && !line.hasCommand() && !plain.isBlank()) {
      throw refusal("is " + Spelling.show(plain.strip()) + ", which has no JVM flag");
    }
    Map<String, String> variables = new HashMap<>();
    ASSIGNMENT.matcher(plain).results().forEach(set -> variables.put(set.group(1), set.group(2)));
    return line.options().stream().map(option -> expand(option, variables)).toList();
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

  private static CommandLine commandLine(String plain, int jdk) {
    CommandLine line = new CommandLine(Words.of(plain, false), jdk);
    if (hasFlags(line)) {
      return line;
    }
    // As in mvn -DargLine=-Xmx1g. Beside a JVM's own flags, such a value is for some other JVM.
    CommandLine inProperties = new CommandLine(Words.of(plain, true), jdk);
    return hasFlags(inProperties) ? inProperties : line;
  }

  private static boolean hasFlags(CommandLine line) {
    return line.options().stream().anyMatch(option -> option.text().startsWith("-X"));
  }

  /** Fills in the variables that the text itself sets, or gives a default. */
  private static Option expand(Option option, Map<String, String> variables) {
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
    return new Option(expanded, option.position(), option.reach());
  }

  static InvalidSettingException notRead(String source) {
    return refusal(
        "takes options from %s, which the text does not give; put them in its place, or remove it. %s"
            .formatted(Spelling.shorten(source), JvmFlags.WHERE_TO_LOOK));
  }
}
