package dev.heaplab.hotspot.log.read;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.heap.stats.SpaceRole;
import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The logs of a collector with an eden, two survivor spaces and an old space. */
public abstract class GenerationalDialect implements Dialect {
  // A record is read by its spaces' names.
  static final SpaceKind OLD = new SpaceKind("old", SpaceRole.OLD, "");
  static final SpaceKind EDEN = new SpaceKind("eden", SpaceRole.YOUNG, "");
  static final SpaceKind FROM = new SpaceKind("from", SpaceRole.YOUNG, "");

  /**
   * What sets one such collector's log apart.
   *
   * @param young how the line with the young generation's sizes begins
   * @param old and the old one's
   * @param grainBytes what its spaces are multiples of
   * @param usualSurvivorShare young over one survivor space, at the start
   * @param logsSkippedPauses whether it logs a young pause that gives way to a full one at once
   */
  public record Terms(
      String young,
      List<String> old,
      long grainBytes,
      long usualSurvivorShare,
      boolean logsSkippedPauses) {}

  private final Terms terms;
  private final PauseType young;
  private final PauseType full;

  protected GenerationalDialect(Terms terms, PauseType young, PauseType full) {
    this.terms = terms;
    this.young = young;
    this.full = full;
  }

  @Override
  public List<PauseType> kinds() {
    return List.of(young, full);
  }

  @Override
  public Evidence evidence(LogLine line) {
    return line.begins(terms.young()) || terms.old().stream().anyMatch(line::begins)
        ? Evidence.CERTAIN
        : Evidence.NONE;
  }

  @Override
  public Reading begin(@Nullable Long regionBytes) {
    return new GenerationalReading(terms);
  }

  @Override
  public Optional<Effort> effort(Pause pause, @Nullable Long regionBytes) {
    if (pause.kind().equals(full.name())) {
      return Optional.of(Effort.of(full, pause.beforeBytes(), pause.afterBytes()));
    }
    return pause.youngBeforeBytes() == null
            || pause.survivorBytes() == null
            || pause.promotedBytes() == null
        ? Optional.empty()
        : Optional.of(
            Effort.of(
                young, pause.youngBeforeBytes(), pause.survivorBytes(), pause.promotedBytes()));
  }

  @Override
  public List<Effort> effort(CollectionRecord record) {
    if (record.is(CollectionKind.FULL)) {
      CollectionRecord.SpaceChange heap = record.change(OLD, EDEN, FROM);
      return List.of(Effort.of(full, heap.beforeBytes(), heap.afterBytes()));
    }
    // A collection that fails counts nothing as copied, but has filled the spaces all the same.
    CollectionRecord.SpaceChange old = record.change(OLD);
    return List.of(
        Effort.of(
                young,
                record.change(EDEN, FROM).beforeBytes(),
                record.change(FROM).afterBytes(),
                old.afterBytes() - old.beforeBytes())
            .scanning(record.work(Counter.CARDS_SCANNED)));
  }
}
