package dev.heaplab.input.recording;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.input.recording.RecordingSurvey.ClassShare;
import dev.heaplab.input.recording.RecordingSurvey.ClassStores;
import dev.heaplab.input.recording.RecordingSurvey.LivePoint;
import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.Header;
import dev.heaplab.recorder.format.LiveSize;
import dev.heaplab.recorder.format.RecordedJvm;
import dev.heaplab.recorder.format.RecordingReader;
import dev.heaplab.recorder.format.RecordingReader.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Sums a recording up in one pass. */
final class Surveyor {
  private static final int TOP_CLASSES = 20;

  /** Lifetimes below this are not told apart. */
  private static final long SHORTEST_LIFETIME = 64 << 10;

  /** With fewer, the sampling error of even the total is above 3%. */
  private static final long FEW_SAMPLES = 1000;

  /** A smaller part of the allocation would be given as 0.0%. */
  private static final long NEGLIGIBLE_DIVISOR = 2000;

  private static final class Tally {
    double objects;
    long allocatedBytes;
    long survivingBytes;
  }

  private final Map<String, Tally> byClass = new HashMap<>();
  private final LiveSize liveSize;
  private final TimeCurve curve = new TimeCurve();
  private final Histogram sizes = new Histogram();
  private final Histogram lifetimes = new Histogram();
  private final RecordingReader in;
  private long samples;
  private long explicitCollections;
  private long untilCollectionBytes;
  private long neverDieBytes;
  private long chainedBytes;
  private long softlyHeldBytes;

  Surveyor(RecordingReader in) throws IOException {
    this.in = in;
    liveSize = new LiveSize(in.header());
    boolean started = false;
    for (Event event = in.next(); event != Event.END; event = in.next()) {
      switch (event) {
        case START -> started = true;
        case EXPLICIT_COLLECTION -> explicitCollections++;
        case PROGRESS -> curve.add(in.clock(), in.mutatorMicros() / 1000.0);
        case SAMPLE -> {
          liveSize.add(in);
          softlyHeldBytes += in.isSoftlyHeld() ? in.liveWeight() : 0;
          if (started) {
            addAllocated();
          }
        }
        case NEW_CHAIN, NEW_LIST, STORES, END -> {}
      }
    }
  }

  private void addAllocated() {
    samples++;
    long weight = in.weight();
    long sizeBytes = Format.padded(in.sizeBytes());
    double objects = (double) weight / sizeBytes;
    sizes.add(sizeBytes, objects, weight);
    chainedBytes += in.fate() == Fate.IN_CHAIN || in.fate() == Fate.IN_LIST ? weight : 0;
    boolean survives = true;
    switch (in.fate()) {
      case NEVER -> neverDieBytes += weight;
      case AFTER_COLLECTION -> untilCollectionBytes += weight;
      case AT_ONCE, TIMED, WITH_STRUCTURE, IN_CHAIN, IN_LIST -> {
        long lifetime = in.fate().hasLifetime() ? in.death() - in.birth() : 0;
        lifetimes.add(Math.max(SHORTEST_LIFETIME, lifetime), objects, weight);
        survives = lifetime > RecordingSurvey.SURVIVAL_BYTES;
      }
    }
    Tally tally = byClass.computeIfAbsent(in.objectClass().name(), _ -> new Tally());
    tally.objects += objects;
    tally.allocatedBytes += weight;
    tally.survivingBytes += survives ? weight : 0;
  }

  RecordingSurvey survey() {
    List<LivePoint> points =
        liveSize.upTo(in.clock()).entrySet().stream()
            .map(point -> new LivePoint(point.getKey(), point.getValue()))
            .toList();
    RecordedJvm jvm = in.jvm();
    MutatorTime time = curve.finish();
    return new RecordingSurvey(
        in.version(),
        in.header().jdk(),
        jvm == null ? null : new Machine(jvm.memoryBytes(), jvm.processors()),
        jvm == null ? null : jvm.flags(),
        time == null ? null : time.millisAt(in.clock()),
        in.header().ending() == Ending.LIMIT,
        samples,
        Math.round(byClass.values().stream().mapToDouble(tally -> tally.objects).sum()),
        in.clock(),
        in.header().skippedBytes(),
        explicitCollections,
        points.stream().mapToLong(LivePoint::liveBytes).max().orElseThrow(),
        jvm == null ? null : softlyHeldBytes,
        points,
        sizes.buckets(),
        lifetimes.buckets(),
        untilCollectionBytes,
        neverDieBytes,
        top(ClassShare::allocatedBytes),
        top(ClassShare::survivingBytes),
        in.windowBlocks() == 0 ? null : stores(),
        warnings(in.header(), in.clock()),
        time == null ? null : new RecordingSurvey.Digest(time));
  }

  private RecordingSurvey.StoreSummary stores() {
    return new RecordingSurvey.StoreSummary(
        Math.round(10.0 * in.dirtyCards() * (1 << 20) / Math.max(1, in.clock())) / 10.0,
        in.oldToYoungStores().entrySet().stream()
            .map(entry -> new ClassStores(entry.getKey(), entry.getValue()))
            .sorted(
                Comparator.comparingLong(ClassStores::stores)
                    .reversed()
                    .thenComparing(ClassStores::name))
            .limit(TOP_CLASSES)
            .toList());
  }

  private List<ClassShare> top(ToLongFunction<ClassShare> figure) {
    return byClass.entrySet().stream()
        .map(entry -> share(entry.getKey(), entry.getValue()))
        .filter(share -> figure.applyAsLong(share) > 0)
        .sorted(Comparator.comparingLong(figure).reversed().thenComparing(ClassShare::name))
        .limit(TOP_CLASSES)
        .toList();
  }

  private static ClassShare share(String name, Tally tally) {
    return new ClassShare(
        name, Math.round(tally.objects), tally.allocatedBytes, tally.survivingBytes);
  }

  private List<String> warnings(Header header, long allocatedBytes) {
    List<String> warnings = new ArrayList<>();
    if (samples < FEW_SAMPLES) {
      warnings.add(
          "the recording has only %d samples, so all its figures are rough; record a longer run, or with a smaller --interval"
              .formatted(samples));
    }
    if (untilCollectionBytes > allocatedBytes / NEGLIGIBLE_DIVISOR) {
      warnings.add(
          String.format(
              Locale.ROOT,
              "%.1f%% of the allocation lives until the next collection, as what a stale"
                  + " ThreadLocal entry, a weak map, a cleaner or a finalizer holds does. It is"
                  + " replayed so, but where it lasts for more than one collection, promotion is"
                  + " likely too low",
              100.0 * untilCollectionBytes / allocatedBytes));
    }
    if (chainedBytes > allocatedBytes / NEGLIGIBLE_DIVISOR) {
      warnings.add(
          String.format(
              Locale.ROOT,
              "%.1f%% of the allocation was kept alive by dead objects in old (nepotism). The"
                  + " references behind that are assumed, so promotion is less certain than usual",
              100.0 * chainedBytes / allocatedBytes));
    }
    if (header.ending() == Ending.HALT) {
      warnings.add(
          "the recorded JVM halted or crashed, so the recording ends at its last collection, and"
              + " objects that died shortly before count as live");
    }
    if (header.lostSamples() > 0) {
      warnings.add(
          "%d samples were lost, which the recorder had no room to note"
              .formatted(header.lostSamples()));
    }
    return warnings;
  }
}
