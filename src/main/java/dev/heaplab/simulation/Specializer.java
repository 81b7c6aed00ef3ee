package dev.heaplab.simulation;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Loads a class once more for each kind of run, so that the JIT profiles and compiles the copies
 * apart. Otherwise one run with another barrier or mode would slow every later run of the process
 * (docs/performance.md). There are few kinds and the copies are kept, so each is warmed up once.
 *
 * <p>The class must have one constructor, and no nested classes or lambdas.
 */
public final class Specializer {
  private record Key(Class<?> template, Object kind) {}

  private static final Map<Key, Constructor<?>> COPIES = new ConcurrentHashMap<>();

  private Specializer() {}

  /**
   * An instance of the template's copy for this kind of run, as one of the template's supertypes.
   */
  public static <T> T create(
      Class<T> type, Class<? extends T> template, Object kind, Object... arguments) {
    try {
      return type.cast(
          COPIES
              .computeIfAbsent(new Key(template, kind), _ -> copy(template))
              .newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot create a copy of " + template.getName(), e);
    }
  }

  private static Constructor<?> copy(Class<?> template) {
    try (InputStream classFile =
        template.getResourceAsStream(template.getSimpleName() + ".class")) {
      Class<?> copy =
          MethodHandles.privateLookupIn(template, MethodHandles.lookup())
              .defineHiddenClass(Objects.requireNonNull(classFile).readAllBytes(), true)
              .lookupClass();
      Constructor<?> constructor = copy.getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return constructor;
    } catch (IOException | IllegalAccessException e) {
      throw new LinkageError("cannot copy " + template.getName(), e);
    }
  }
}
