package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.journal.Journal;
import dev.heaplab.recorder.journal.Orders;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.foreign.MemorySegment;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Starts the sampler. The JVM does not give itself out until every agent's {@code premain} has
 * returned, so this waits, as a transformer that changes nothing, for the first class that the main
 * thread loads after that. That is the JDK's launcher helper, before any code of the program.
 */
public final class Agent implements ClassFileTransformer {
  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int TICKS_PER_LOOK_AT_LAUNCHER = 10;

  /** A method handle is compiled anew after 127 calls, which must not happen in a sample. */
  private static final int REHEARSALS = 200;

  private static volatile @Nullable Sampler sampler;

  private final Orders orders;
  private final Instrumentation instrumentation;
  private final long usedBeforeBytes;
  private final Thread main = Thread.currentThread();
  private final MemorySegment getCreatedJavaVms = Native.jvmFunction("JNI_GetCreatedJavaVMs");
  private final long out = Native.allocate(2);

  private Agent(Orders orders, Instrumentation instrumentation, long usedBeforeBytes) {
    this.usedBeforeBytes = usedBeforeBytes;
    this.orders = orders;
    this.instrumentation = instrumentation;
  }

  public static void premain(String orders, Instrumentation instrumentation) {
    // Shows what is live before the agent adds to it.
    System.gc();
    long usedBytes = usedBytes();
    Agent agent = new Agent(Orders.decode(orders), instrumentation, usedBytes);
    // Links the call now: it needs classes, and a transformer runs while one is being loaded.
    agent.vm();
    instrumentation.addTransformer(agent);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (Thread.currentThread().equals(main) && vm() != 0) {
      instrumentation.removeTransformer(this);
      try {
        start(vm());
      } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
        complain(e);
      }
    }
    return null;
  }

  /** 0 until the JVM has been created. */
  private long vm() {
    Native.call(getCreatedJavaVms, out, 1, out + Long.BYTES);
    return Native.getInt(out + Long.BYTES) == 0 ? 0 : Native.getLong(out);
  }

  private void start(long vm) throws IOException, ReflectiveOperationException {
    MethodType type = MethodType.methodType(void.class, Collections.nCopies(6, long.class));
    MethodHandle target = MethodHandles.lookup().findStatic(Agent.class, "sampled", type);
    long callback = Native.callback(target);
    rehearse(callback);
    Optional<ProcessHandle> launcher = ProcessHandle.of(orders.launcher());
    Jvmti jvmti = new Jvmti(vm);
    Sampler started = new Sampler(orders, new Jni(vm), jvmti, usedBeforeBytes);
    Runtime.getRuntime().addShutdownHook(new Thread(started::exit, "heaplab-recorder-exit"));
    // In the system's group, where a program that counts or joins its own threads does not look.
    Thread timer =
        new Thread(
            main.getThreadGroup().getParent(), () -> watch(started, launcher), "heaplab-recorder");
    timer.setDaemon(true);
    timer.start();
    jvmti.startSampling(callback);
    sampler = started;
  }

  /** Loads and links what the first samples would. */
  private static void rehearse(long callback) throws IllegalAccessException {
    MethodHandles.lookup().ensureInitialized(ObjectClass.class);
    MethodHandles.lookup().ensureInitialized(ObjectClass.Kind.class);
    long empty = Native.allocate(1);
    for (int i = 0; i < REHEARSALS; i++) {
      Native.call(MemorySegment.ofAddress(callback), 0, 0, 0);
      Native.putLong(empty, Native.getString(empty).length() + Native.getInt(empty));
      Native.putLong(empty, Native.getLong(empty) * Format.weight(1, Format.MIN_INTERVAL_BYTES));
    }
  }

  @SuppressWarnings("unused") // JVMTI calls it, with these parameters
  private static void sampled(
      long jvmti, long env, long thread, long object, long type, long size) {
    Sampler current = sampler;
    if (current != null) {
      current.sampled(env, object, type, size);
    }
  }

  /** Keeps the time limits, and stops recording if the launcher has been killed. */
  private void watch(Sampler watched, Optional<ProcessHandle> launcher) {
    for (int ticks = 1; watched.isActive(); ticks++) {
      LockSupport.parkNanos(TICK_NANOS);
      watched.tick();
      if (ticks % TICKS_PER_LOOK_AT_LAUNCHER == 0
          && launcher.isPresent()
          && !launcher.get().isAlive()) {
        watched.exit();
        try {
          new Journal(orders.journal()).close();
        } catch (IOException e) {
          complain(e);
        }
      }
    }
  }

  static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** Not on {@code System.err}, which is the program's to replace or to lock. */
  static void complain(Throwable cause) {
    new PrintStream(new FileOutputStream(FileDescriptor.err), true)
        .println("heaplab-recorder: cannot record, and the program runs on: " + cause);
  }
}
