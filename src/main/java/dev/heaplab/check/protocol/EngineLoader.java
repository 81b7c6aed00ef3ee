package dev.heaplab.check.protocol;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Defines a second copy of the engine's classes, from the same class files, for the scenarios.
 *
 * <p>The JIT compiler keeps one profile for each call in each class. If the classes that run
 * workloads also ran on model memory, every later run would pay for dispatching on its memory.
 */
public final class EngineLoader extends ClassLoader {
  private static final List<String> COPIED =
      Stream.of(
              "heap.object",
              "heap.stats",
              "heap.metadata",
              "heap.space",
              "heap.barrier",
              "heap.verify",
              "hotspot.log",
              "plan",
              "check.scenario")
          .map(name -> "dev.heaplab." + name + ".")
          .toList();
  private static final String ENTRY_POINT = "dev.heaplab.check.scenario.Catalogue";

  private final UnaryOperator<byte[]> rewrite;

  private EngineLoader(UnaryOperator<byte[]> rewrite) {
    super("checker", EngineLoader.class.getClassLoader());
    this.rewrite = rewrite;
  }

  /** The scenarios on a new copy of the engine, each class file passing through {@code rewrite}. */
  public static Scenarios load(UnaryOperator<byte[]> rewrite) {
    try {
      Class<?> catalogue = new EngineLoader(rewrite).loadClass(ENTRY_POINT);
      return catalogue.asSubclass(Scenarios.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load the checker's copy of the engine", e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (COPIED.stream().noneMatch(name::startsWith)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try (InputStream file = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (file == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = rewrite.apply(file.readAllBytes());
      return defineClass(name, bytes, 0, bytes.length, EngineLoader.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
