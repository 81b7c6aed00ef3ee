package dev.heaplab.service.api;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code next} is the {@code ?after=} of the following page. */
public record Page<T>(List<T> items, @Nullable String next) {
  public <U> Page<U> map(Function<T, U> convert) {
    return new Page<>(items.stream().map(convert).toList(), next);
  }
}
