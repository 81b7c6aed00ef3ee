package dev.heaplab.settings;

import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The implementations of an interface that its file in {@code META-INF/services} lists. */
public final class Registry<T extends Named> {
  private final List<T> members;

  public Registry(Class<T> type) {
    members =
        ServiceLoader.load(type, type.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }

  /** In the file's order. */
  public List<T> all() {
    return members;
  }

  /** The member that a request names in {@code field}. */
  public T named(String field, @Nullable Object name) {
    return Spelling.choose(field, name, members, Named::name);
  }
}
