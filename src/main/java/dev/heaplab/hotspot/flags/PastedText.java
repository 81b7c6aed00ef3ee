package dev.heaplab.hotspot.flags;

import static dev.heaplab.hotspot.flags.JvmFlags.refusal;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options in a text, in the order in which a JVM reads them, and the sizes beside them. */
record PastedText(List<Option> options, List<ProductSizes.Size> productSizes) {
  private static final Pattern FLAG_TABLE_ROW =
      Pattern.compile("(?m)^ *+\\w++ ++(\\w++) ++:?= ?(\\S*+) ++\\{[^\\n]*}[ \\t]*$");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?<![-\\w.:])(\\w++)=[\"']?([\\w.]{1,30}+)(?![^\\s\"';])");
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(\\w++)(?::?[-=]([\\w.]++))?}|\\$\\((\\w++)\\)|\\$(\\w++)|%(\\w++)%");

  private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\h*+(?:#|::|(?i:@?rem)\\h).*");
  private static final Pattern OF_A_SIZE = Pattern.compile("-Xm.*|-XX:\\w*(Size|RAM\\w*)=.*");

  /** Far more than any command line. It bounds time and memory. */
  private static final int MAX_CHARS = 1 << 19;

  static final PastedText NONE = new PastedText(List.of(), List.of());

  static PastedText read(String text, int jdk) {
    if (text.length() > MAX_CHARS) {
      throw refusal("has %d characters, but may have %d".formatted(text.length(), MAX_CHARS));
    }
    String plain = FLAG_TABLE_ROW.matcher(inAscii(text)).replaceAll(PastedText::asOption);
    CommandLine line = commandLine(plain, jdk);
    if (!line.unread().isEmpty()) {
      throw notRead(line.unread().getFirst());
    }
    List<String> commands = line.commandsWithFlags().stream().distinct().toList();
    if (commands.size() > 1) {
      throw refusal(
          "has %d java commands, one with %s and one with %s; paste the one that you mean"
              .formatted(
                  commands.size(), Spelling.show(commands.get(0)), Spelling.show(commands.get(1))));
    }
    String active = COMMENT_LINE.matcher(plain).replaceAll("");
    Map<String, SequencedSet<String>> variables = new HashMap<>();
    ASSIGNMENT
        .matcher(active)
        .results()
        .forEach(
            set ->
                variables
                    .computeIfAbsent(set.group(1), _ -> new LinkedHashSet<>())
                    .add(set.group(2)));
    Set<String> used = new HashSet<>();
    List<Option> options =
        line.options().stream().map(option -> expand(option, variables, used)).toList();
    List<ProductSizes.Size> sizes = ProductSizes.in(active, used);
    if (options.isEmpty() && sizes.isEmpty() && !line.hasCommand() && !plain.isBlank()) {
      throw refusal("is " + Spelling.show(plain.strip()) + ", which has no JVM flag");
    }
    return new PastedText(options, sizes);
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
  private static Option expand(
      Option option, Map<String, SequencedSet<String>> variables, Set<String> used) {
    if (option.isProperty()) {
      return option;
    }
    return option.withText(
        VARIABLE
            .matcher(option.text())
            .replaceAll(
                use -> {
                  String name = use.group().replaceAll("^\\W+|(?<=\\w)\\W.*", "");
                  used.add(name);
                  SequencedSet<String> values = variables.get(name);
                  String absent = use.group(2) == null ? use.group() : use.group(2);
                  return Matcher.quoteReplacement(
                      values == null ? absent : onlyValue(option, name, values));
                }));
  }

  private static String onlyValue(Option option, String variable, SequencedSet<String> values) {
    if (values.size() > 1 && OF_A_SIZE.matcher(option.text()).matches()) {
      throw refusal(
          "has %s, and sets %s both to %s and to %s; put the value in. %s"
              .formatted(
                  option.shown(),
                  Spelling.shorten(variable),
                  values.getFirst(),
                  values.getLast(),
                  JvmFlags.WHERE_TO_LOOK));
    }
    return values.getLast();
  }

  static InvalidSettingException notRead(String source) {
    return refusal(
        "takes options from %s, which the text does not give; put them in its place, or remove it. %s"
            .formatted(Spelling.shorten(source), JvmFlags.WHERE_TO_LOOK));
  }
}
