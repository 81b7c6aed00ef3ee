package dev.heaplab.check.herd;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of C and of herd's syntax that are refused, each with what to write in its place. */
final class Unsupported {
  private record Construct(Pattern spelling, String advice) {
    Construct(String spelling, String advice) {
      this(Pattern.compile(spelling), advice);
    }
  }

  private static final List<Construct> CONSTRUCTS =
      List.of(
          new Construct(
              "while|for|do", "a thread has no loops; write out the rounds that matter with if"),
          new Construct(
              "goto|break|continue|return|switch|case|\\?", "the only branches are if and else"),
          new Construct(
              "\\+\\+|--|[-+*/%&|^]=|<<=|>>=", "write the assignment out, as in r = r + 1"),
          new Construct("/|%|<<|>>", "the arithmetic operators are + - * & | ^ and ~"),
          new Construct("->|\\.|struct|union|enum|typedef", "each location is one int"),
          new Construct(
              "char|short|long|unsigned|signed|float|double|bool|_Bool|s?size_t|u?intptr_t"
                  + "|(__)?u?int\\d+(_t)?|atomic_(flag|bool|[su]?char|u?short|uint|u?l?long|size_t"
                  + "|u?intptr_t)",
              "every location and register is a 32-bit int or atomic_int"),
          new Construct(
              "READ_ONCE|WRITE_ONCE|(smp|rcu|spin|srcu)_\\w+|synchronize_s?rcu\\w*|atomic_t"
                  + "|spinlock_t|(cmp)?xchg(_relaxed|_acquire|_release)?",
              "it belongs to the Linux kernel's dialect; use C11's atomic_ calls"),
          new Construct(
              "__(atomic|sync)_\\w+|asm|__asm__",
              "it belongs to the compiler's own dialect; use C11's atomic_ calls"),
          new Construct(
              "mtx_\\w+|pthread_\\w+", "there are no locks; build one from a compare-exchange"),
          new Construct("#", "there is no preprocessor"),
          new Construct("filter", "join the filter to the condition with /\\"),
          new Construct("scopes|regions", "all threads share one memory"));

  private Unsupported() {}

  static @Nullable String constructAt(String token) {
    return CONSTRUCTS.stream()
        .filter(construct -> construct.spelling().matcher(token).matches())
        .map(Construct::advice)
        .findFirst()
        .orElse(null);
  }
}
