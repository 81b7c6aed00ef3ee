package dev.heaplab.service.api;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request's {@code ?limit=} and {@code ?after=}. */
public record Paging(int limit, @Nullable String after) {
  public static final int DEFAULT_LIMIT = 100;
  public static final int MAX_LIMIT = 10_000;

  public Paging {
    InvalidSettingException.requireRange("limit", limit, 1, MAX_LIMIT);
    if (after != null && after.chars().anyMatch(Character::isISOControl)) {
      throw badCursor(after);
    }
  }

  static Paging of(HttpServletRequest request) {
    String limit = Objects.requireNonNullElse(request.getParameter("limit"), "" + DEFAULT_LIMIT);
    if (!limit.matches("-?\\d{1,9}")) {
      throw Refusal.badField(
          "limit",
          "is " + Spelling.show(limit) + ", but must be a whole number from 1 to " + MAX_LIMIT);
    }
    String after = request.getParameter("after");
    return new Paging(Integer.parseInt(limit), after == null || after.isEmpty() ? null : after);
  }

  /** The cursor, which must have the form that this list gives out. */
  public Optional<String> cursor(String form) {
    if (after != null && !after.matches(form)) {
      throw badCursor(after);
    }
    return Optional.ofNullable(after);
  }

  /** For a list whose cursor is a position: the first position wanted. */
  public long first() {
    return cursor("\\d{1,18}").map(last -> Long.parseLong(last) + 1).orElse(0L);
  }

  /**
   * Makes the page from up to one item more than the limit, which shows that a next page exists.
   */
  public <T> Page<T> page(List<T> found, Function<T, Object> cursor) {
    return found.size() <= limit
        ? new Page<>(found, null)
        : new Page<>(found.subList(0, limit), cursor.apply(found.get(limit - 1)).toString());
  }

  /** The page of a short list that is held whole. */
  public <T> Page<T> slice(List<T> all) {
    int from = (int) Math.min(first(), all.size());
    int to = Math.min(from + limit, all.size());
    return new Page<>(all.subList(from, to), to < all.size() ? Integer.toString(to - 1) : null);
  }

  private static Refusal badCursor(String after) {
    return Refusal.badField(
        "after", "is " + Spelling.show(after) + ", but must be the \"next\" of an earlier page");
  }
}
