package dev.heaplab.bench;

import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.xml.sax.InputSource;

/** Programs for a child JVM, whose pauses differ in what they are made of. */
public final class Loads {
  public static final List<String> NAMES = List.of("documents", "index", "buffers", "garbage");

  static volatile Object sink;

  private static final SplittableRandom RANDOM = new SplittableRandom(1);

  private Loads() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "documents" -> documents();
      case "index" -> index();
      case "buffers" -> buffers();
      case "garbage" -> garbage();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  /** The last so many XML trees are kept. */
  private static void documents() throws Exception {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
    factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
    DocumentBuilder parser = factory.newDocumentBuilder();
    Deque<Object> recent = new ArrayDeque<>();
    for (int i = 0; i < 7_000; i++) {
      String xml = "<list>";
      for (int row = 0; row < 60; row++) {
        xml += "<row id='" + RANDOM.nextInt() + "'><name>n" + row + "</name></row>";
      }
      recent.add(parser.parse(new InputSource(new StringReader(xml + "</list>"))));
      if (recent.size() > 300) {
        recent.remove();
      }
    }
  }

  /** A sorted index grows, with stores into its old parts, and is dropped whole. */
  private static void index() {
    for (int segment = 0; segment < 8; segment++) {
      Map<String, List<Integer>> postings = new TreeMap<>();
      for (int document = 0; document < 100_000; document++) {
        String word = "w" + (int) Math.pow(200_000, RANDOM.nextDouble());
        postings.computeIfAbsent(word, _ -> new ArrayList<>()).add(document);
        sink = new byte[1_000];
      }
    }
  }

  /** What survives is large and has no references. */
  private static void buffers() {
    byte[][] slots = new byte[1_500][];
    for (int i = 0; i < 400_000; i++) {
      sink = new byte[4_000];
      if (i % 8 == 0) {
        slots[RANDOM.nextInt(slots.length)] = new byte[RANDOM.nextInt(16_000)];
      }
    }
  }

  /** Next to nothing survives, so that pauses are mostly their fixed cost. */
  private static void garbage() {
    Object[] recent = new Object[1_000];
    for (int i = 0; i < 8_000_000; i++) {
      recent[i % recent.length] = new byte[200];
    }
  }
}
