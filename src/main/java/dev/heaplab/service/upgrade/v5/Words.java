package dev.heaplab.service.upgrade.v5;

import dev.heaplab.service.upgrade.v5.Word.Kind;
import dev.heaplab.service.upgrade.v5.Word.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits pasted text into words, knowing no wrapper's grammar. An option begins at {@code -X} or
 * {@code -D} after a blank or punctuation, and ends at the next blank. Quotes only wrap words,
 * unless they are an option's own, as in {@code -Dname="a b"}.
 */
final class Words {
  private static final Pattern OPTION = Pattern.compile("-(?:[XD]\\w|(?i:xm[xsn]|xx:))");
  private static final Pattern NEXT_OPTION = Pattern.compile("[,;#]-[XD]");
  private static final Pattern CONTINUATION = Pattern.compile("[\\\\^`][ \\t]*\\n");
  private static final Pattern COMMENT =
      Pattern.compile(
          "(?:#|//\\s*-|//[ \\t])[^\\n]*|<!--(?s:.*?)(?:-->|\\z)|/\\*[ *](?s:.*?)(?:\\*/|\\z)");
  private static final Pattern LINE_COMMENT =
      Pattern.compile("(?:;|::|//|(?i:@?rem)[ \\t])[^\\n]*");
  private static final Pattern TERMINATOR = Pattern.compile("&&|\\|\\|?|;|](?!})");
  private static final Pattern QUOTE = Pattern.compile("\\\\?[\"']|&quot;");
  private static final Pattern ONE_ARGUMENT = Pattern.compile("-D|-XX:\\w{1,80}=\\D");
  private static final Pattern TEMPLATE = Pattern.compile("\\{\\{[^{}\\n]{0,200}}}");
  private static final String BEFORE_OPTION = "=:,;({`";
  private static final String AFTER_OPTION = ",;.])}`";

  private final String text;
  private final boolean opensProperties;
  private final List<Word> words = new ArrayList<>();
  private final Deque<String> wrappingQuotes = new ArrayDeque<>();
  private final Map<Pattern, Matcher> matchers = new HashMap<>();

  /** That of the last pattern that was looked for. */
  private Matcher matcher;

  private int at;
  private Place place = Place.NEW_LINE;
  private boolean continued;

  /** Whether a quoted string here is one of a command's arguments, and not a variable's value. */
  private boolean amongArguments;

  private Words(String text, boolean opensProperties) {
    this.text = text;
    this.opensProperties = opensProperties;
    matcher = OPTION.matcher(text);
  }

  /**
   * The words of text whose lines end in {@code \n}.
   *
   * @param opensProperties whether to look for options in the values of {@code -D} options
   */
  static List<Word> of(String text, boolean opensProperties) {
    Words scanner = new Words(text, opensProperties);
    while (scanner.at < text.length()) {
      scanner.step();
    }
    return scanner.words;
  }

  private void step() {
    char c = text.charAt(at);
    if (c == '\n') {
      place = continued ? place : Place.NEW_LINE;
      amongArguments &= continued;
      at++;
    } else if (isBlank(at)) {
      place = place == Place.NEW_LINE ? Place.INDENTED_LINE : place;
      at++;
    } else if (skip(CONTINUATION)) {
      continued = true;
    } else if (skip(COMMENT) || (place != Place.SAME_LINE && skip(LINE_COMMENT))) {
      return;
    } else if (sees(QUOTE, at)) {
      quote(matcher.group());
    } else if (startsOption(at)) {
      option();
    } else if (!sees(NEXT_OPTION, at) && skip(TERMINATOR)) {
      add(Kind.TERMINATOR, "");
    } else if (c == '-' && isBlank(at + 1)) {
      startItem();
      at++;
    } else if ("[]<>,;".indexOf(c) >= 0) {
      at++;
    } else {
      plain();
    }
  }

  private void quote(String quote) {
    boolean isValue = at > 0 && text.charAt(at - 1) == '=';
    at += quote.length();
    if (quote.equals(wrappingQuotes.peek())) {
      wrappingQuotes.pop();
      words.add(new Word(Kind.CLOSING_QUOTE, "", Place.SAME_LINE));
      return;
    }
    startItem();
    int end = amongArguments && !isValue && sees(ONE_ARGUMENT, at) ? closing(quote, at) : -1;
    if (end < 0) {
      wrappingQuotes.push(quote);
    } else {
      add(Kind.OPTION, text.substring(at, end));
      at = end + quote.length();
    }
  }

  private void option() {
    StringBuilder option = new StringBuilder();
    int unquotedFrom = at;
    while (!isBlank(at) && text.charAt(at) != '<' && !sees(CONTINUATION, at)) {
      if (sees(NEXT_OPTION, at)) {
        add(Kind.OPTION, option.toString());
        at++;
        return;
      } else if (sees(TEMPLATE, at)) {
        option.append(matcher.group());
        at = matcher.end();
        unquotedFrom = at;
      } else if (sees(QUOTE, at)) {
        String quote = matcher.group();
        int from = at + quote.length();
        int end = mayOwn(option, quote) ? closing(quote, from) : -1;
        if (end < 0) {
          break;
        }
        option.append(text, from, end);
        at = end + quote.length();
        unquotedFrom = at;
      } else {
        option.append(text.charAt(at++));
      }
    }
    boolean hasVariable = option.indexOf("${") >= 0 || option.indexOf("$(") >= 0;
    while (at > unquotedFrom
        && AFTER_OPTION.indexOf(text.charAt(at - 1)) >= 0
        && !(hasVariable && ")}".indexOf(text.charAt(at - 1)) >= 0)) {
      option.setLength(option.length() - 1);
      at--;
    }
    add(Kind.OPTION, option.toString());
  }

  /** Whether a quote can begin a part of this option's value. */
  private boolean mayOwn(StringBuilder option, String quote) {
    return !quote.equals(wrappingQuotes.peek())
        && (option.charAt(1) == 'D'
            || option.length() == "-Xmx".length()
            || "=:".indexOf(option.charAt(option.length() - 1)) >= 0);
  }

  /** Where a quoted string ends on its line, or -1. */
  private int closing(String quote, int from) {
    boolean inEscapedQuotes = false;
    int i = from;
    while (i < text.length() && text.charAt(i) != '\n') {
      if (text.startsWith(quote, i)) {
        return i;
      }
      if (quote.equals("\"") && text.startsWith("\\\"", i)) {
        // A Windows path may end in a backslash, which then escapes nothing.
        if (!inEscapedQuotes && isBlank(i + 2)) {
          return i + 1;
        }
        inEscapedQuotes = !inEscapedQuotes;
        i++;
      } else if (text.startsWith("\\\\", i)) {
        i++;
      }
      i++;
    }
    return -1;
  }

  private void plain() {
    int start = at;
    do {
      at++;
    } while (!endsPlain(start));
    add(Kind.PLAIN, text.substring(start, at));
  }

  private boolean endsPlain(int start) {
    if (isBlank(at) || "[]<>".indexOf(text.charAt(at)) >= 0 || sees(CONTINUATION, at)) {
      return true;
    }
    char previous = text.charAt(at - 1);
    return switch (text.charAt(at)) {
      case ',', ';' -> isBlank(at + 1);
      case '\'' ->
          !Character.isLetter(previous)
              || isBlank(at + 1)
              || !Character.isLetter(text.charAt(at + 1));
      // The JDK's tools hand on an option after -J, and a shell gives a default after ":-".
      case '-' ->
          startsOption(at)
              && (BEFORE_OPTION.indexOf(previous) >= 0
                  || text.startsWith(":-", at - 2)
                  || (at == start + 2 && text.startsWith("-J", start)));
      default -> sees(QUOTE, at);
    };
  }

  private boolean startsOption(int index) {
    return sees(OPTION, index) && !(opensProperties && text.charAt(index + 1) == 'D');
  }

  private void add(Kind kind, String content) {
    Word word = new Word(kind, content, place);
    words.add(word);
    amongArguments =
        kind == Kind.OPTION
            || word.isJava()
            || (amongArguments && kind == Kind.PLAIN && !content.endsWith(":"));
    place = Place.SAME_LINE;
    continued = false;
  }

  private void startItem() {
    place = place == Place.SAME_LINE ? place : Place.LIST_ITEM;
  }

  /** The end of the text counts as one. */
  private boolean isBlank(int index) {
    return index >= text.length() || Character.isWhitespace(text.charAt(index));
  }

  private boolean sees(Pattern pattern, int index) {
    matcher = matchers.computeIfAbsent(pattern, this::matcherOf);
    return matcher.region(index, text.length()).lookingAt();
  }

  private Matcher matcherOf(Pattern pattern) {
    return pattern.matcher(text);
  }

  private boolean skip(Pattern pattern) {
    boolean seen = sees(pattern, at);
    at = seen ? matcher.end() : at;
    return seen;
  }
}
