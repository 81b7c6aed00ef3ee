package dev.heaplab.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Loads a class once more for each kind of run, so that the JIT profiles and compiles the copies
 * apart. Otherwise one run with another barrier or mode would slow every later run of the process
 * (docs/performance.md). There are few kinds and the copies are kept, so each is warmed up once.
 *
 * @param type a supertype of the template, since a copy is not of the template's own type
 * @param template a class with no nested classes or lambdas
 * @param argumentType what its constructor takes
 */
public record Specializer<T, A>(Class<T> type, Class<? extends T> template, Class<A> argumentType) {
  private record Key(Class<?> template, RunKind kind) {}

  private static final Map<Key, Class<?>> COPIES = new ConcurrentHashMap<>();

  /** An instance of the template's copy for this kind of run. */
  public T create(RunKind kind, A argument) {
    Class<?> copy = COPIES.computeIfAbsent(new Key(template, kind), _ -> copy(kind));
    try {
      Constructor<? extends T> constructor =
          copy.asSubclass(type).getDeclaredConstructor(argumentType);
      constructor.setAccessible(true);
      return constructor.newInstance(argument);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot create a copy of " + template.getName(), e);
    }
  }

  /** The kind that a copy was made for, which the JIT takes as a constant in a static field. */
  static RunKind kindOf(MethodHandles.Lookup copy) {
    try {
      return MethodHandles.classData(copy, ConstantDescs.DEFAULT_NAME, RunKind.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("not a copy's own lookup", e);
    }
  }

  private Class<?> copy(RunKind kind) {
    String file = "/" + template.getName().replace('.', '/') + ".class";
    try (InputStream classFile = template.getResourceAsStream(file)) {
      return MethodHandles.privateLookupIn(template, MethodHandles.lookup())
          .defineHiddenClassWithClassData(requireNonNull(classFile).readAllBytes(), kind, true)
          .lookupClass();
    } catch (IOException | IllegalAccessException e) {
      throw new LinkageError("cannot copy " + template.getName(), e);
    }
  }
}
