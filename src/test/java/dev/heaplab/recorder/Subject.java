package dev.heaplab.recorder;

import java.io.IOException;
import java.util.ArrayList;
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
