import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.zip.Deflater;

/** Gives a JVM's collector something to log, and prints the JVM's own counts. It runs on JDK 8. */
public final class Logged {
  private static final int BLOCK_BYTES = 1024;

  static volatile Object sink;

  public static void main(String[] arguments) {
    String load = arguments[0];
    if (load.equals("crowded")) {
      churn(12_000, 300_000, false);
      System.gc();
      churn(24_000, 100_000, false);
    } else if (load.equals("pinning")) {
      pin();
      churn(2_000, 400_000, false);
    } else {
      churn(2_000, 200_000, load.equals("chatty"));
    }
    ManagementFactory.getGarbageCollectorMXBeans()
        .forEach(bean -> System.err.println(bean.getName() + "=" + bean.getCollectionCount()));
  }

  /** Allocates so many blocks of 1 KiB, of which one in four replaces one that is kept. */
  private static void churn(int keptBlocks, int blocks, boolean talks) {
    Object[] kept = new Object[keptBlocks];
    Random random = new Random(1);
    for (int i = 0; i < blocks; i++) {
      sink = new byte[BLOCK_BYTES - 16];
      if (i % 4 == 0) {
        kept[random.nextInt(keptBlocks)] = sink;
      }
      if (talks && i % 5_000 == 0) {
        System.out.println("[main] INFO  Pause for thought, 12M of 64M, " + i + "ms");
        System.out.print("Using Parallel\nworking [" + i + "] ");
      }
    }
    sink = kept;
  }

  /** Native code holds the arrays that it compresses, and no collector may move them meanwhile. */
  private static void pin() {
    Thread thread =
        new Thread(
            () -> {
              Deflater deflater = new Deflater();
              byte[] noise = new byte[100_000];
              new Random(1).nextBytes(noise);
              while (true) {
                deflater.reset();
                deflater.setInput(noise.clone());
                deflater.deflate(new byte[noise.length]);
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
