package dev.heaplab.recorder;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.WeakHashMap;

/** The programs that the tests record. Each allocates in a way whose truth is known. */
public final class Subject {
  static final int MIB = 1 << 20;

  /** 24 bytes, with 2 references. */
  record Node(Object left, Object right) {}

  /** 24 bytes, with no reference. */
  record Kept(long value) {}

  static volatile Object sink;

  private Subject() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "echo" -> echo(arguments);
      case "threads" -> threads();
      case "throw" -> {
        garbage(8 * MIB);
        throw new IllegalStateException("uncaught");
      }
      case "halt" -> {
        garbage(64 * MIB);
        Runtime.getRuntime().halt(9);
      }
      case "server" -> server();
      case "plain" -> garbage(32 * MIB);
      case "small" -> garbage(4 * MIB);
      case "brief-threads" -> briefThreads();
      case "crowd" -> crowd();
      case "overflow" -> overflow();
      case "fork" -> fork();
      case "updates" -> updates();
      case "soft" -> soft();
      case "books" -> books();
      case "classes" -> classes();
      case "cache" -> cache();
      case "weak" -> weak();
      case "queue" -> queue();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  public static void premain(String argument) {
    System.out.println("agent " + argument);
  }

  private static void echo(String[] arguments) throws IOException {
    System.out.println(List.of(arguments) + " " + System.getProperty("greeting"));
    System.in.transferTo(System.out);
    System.err.println("the program's own error stream");
    garbage(8 * MIB);
    System.gc();
    garbage(8 * MIB);
    System.exit(7);
  }

  /** 96 MiB of nodes, from 4 platform threads and 92 virtual ones. */
  private static void threads() throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 96; i++) {
      Thread.Builder builder = i < 4 ? Thread.ofPlatform() : Thread.ofVirtual();
      threads.add(
          builder.start(
              () -> {
                Thread.currentThread().interrupt();
                for (int part = 0; part < 8; part++) {
                  garbage(MIB / 8);
                  Thread.yield();
                }
              }));
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  /** 24 MiB of nodes, from a thousand threads that follow each other. */
  private static void briefThreads() throws InterruptedException {
    for (int i = 0; i < 1024; i++) {
      Thread.ofPlatform().start(() -> garbage(24 << 10)).join();
    }
  }

  /** Many threads that contend for the recorder, and then a sleep of 400 ms. */
  private static void crowd() throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 32; i++) {
      threads.add(Thread.ofPlatform().start(() -> garbage(16 * MIB)));
    }
    for (Thread thread : threads) {
      thread.join();
    }
    Thread.sleep(400);
    garbage(16 * MIB);
  }

  private static void overflow() {
    for (int i = 0; i < 20; i++) {
      try {
        descend();
      } catch (StackOverflowError expected) {
        garbage(MIB / 4);
      }
    }
    System.out.println("recovered");
  }

  @SuppressWarnings("InfiniteRecursion")
  private static int descend() {
    sink = new byte[200];
    return descend() + 1;
  }

  /** 32 MiB of nodes, around a child with the same flags that allocates 4 MiB. */
  private static void fork() throws IOException, InterruptedException {
    garbage(16 * MIB);
    List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), Subject.class.getName(), "small"));
    System.out.println("child " + new ProcessBuilder(command).inheritIO().start().waitFor());
    garbage(16 * MIB);
  }

  /** Has the one field that {@link #updates} stores into. */
  static final class Cell {
    Object value;
    long padding;
  }

  /** 200,000 cells that live throughout; a random one gets a new value for each 4 KiB allocated. */
  private static void updates() {
    SplittableRandom random = new SplittableRandom(1);
    Cell[] cells = new Cell[200_000];
    Arrays.setAll(cells, i -> new Cell());
    for (int step = 0; step < 64_000; step++) {
      cells[random.nextInt(cells.length)].value = new Kept(step);
      sink = new byte[4056];
    }
    System.out.println(Arrays.stream(cells).filter(cell -> cell.value != null).count());
  }

  /** Structures of 6 MiB, each built and dropped within 120 MiB, whose old part holds the young. */
  private static void books() {
    for (int book = 0; book < 6; book++) {
      Object[] pages = new Object[6 << 10];
      for (int page = 0; page < pages.length; page++) {
        pages[page] = new Node(new int[246], null);
        for (int i = 0; i < 19; i++) {
          sink = new byte[1008];
        }
      }
      sink = pages;
    }
  }

  /** 8 MiB that are held, and 16 MiB that only soft references hold. */
  private static void soft() throws InterruptedException {
    List<Object> held = new ArrayList<>();
    for (int i = 0; i < 384; i++) {
      byte[] block = new byte[64 << 10];
      held.add(i % 3 == 0 ? block : new SoftReference<>(block));
    }
    // The recorder spends only a part of the program's time on looking for them.
    Thread.sleep(2500);
    garbage(320 * MIB);
    sink = held;
  }

  /** Loads classes until their metadata has outgrown a MetaspaceSize of 2 MiB. */
  private static void classes() throws Exception {
    URL[] path = {Subject.class.getProtectionDomain().getCodeSource().getLocation()};
    List<Class<?>> loaded = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      loaded.add(new URLClassLoader(path, null).loadClass(Subject.class.getName()));
    }
    sink = loaded;
  }

  /** Keeps 12 MiB from its first moments, and never ends. */
  private static void server() throws InterruptedException {
    Kept[] kept = new Kept[12 * MIB / 28];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = new Kept(i);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(kept.length)));
    garbage(16 * MIB);
    System.out.println("ready");
    while (true) {
      garbage(MIB);
      Thread.sleep(1);
    }
  }

  /** A cache whose entries are replaced at random, beside a window of recent requests. */
  private static void cache() {
    SplittableRandom random = new SplittableRandom(1);
    Object[] cache = new Object[40_000];
    Object[] window = new Object[10_000];
    for (int step = 0; step < 2_000_000; step++) {
      Node request = new Node(new byte[random.nextInt(400)], new long[4]);
      sink = request;
      if (step % 8 == 0) {
        cache[random.nextInt(cache.length)] = request;
      } else if (step % 8 == 1) {
        window[step / 8 % window.length] = request;
      }
    }
  }

  /** A quarter of all bytes are values of a weak map, whose keys are dropped at once. */
  private static void weak() {
    Map<Object, int[]> map = new WeakHashMap<>();
    for (int step = 0; step < 150_000; step++) {
      map.put(new Object(), new int[250]);
      sink = new byte[3000];
    }
  }

  /** A linked queue of 2 MiB whose links stay when they leave it: the classic case of nepotism. */
  private static void queue() {
    Object[] head = new Object[2];
    Object[] tail = head;
    for (int step = 0; step < 600_000; step++) {
      Object[] link = {null, new int[20]};
      tail[0] = link;
      tail = link;
      head = step < 2 * MIB / 120 ? head : (Object[]) head[0];
      sink = new byte[900];
    }
  }

  private static void garbage(int bytes) {
    for (int i = 0; i < bytes / 24; i++) {
      sink = new Node(null, null);
    }
  }
}
