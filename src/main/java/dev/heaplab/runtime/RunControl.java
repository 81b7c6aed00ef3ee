package dev.heaplab.runtime;

import dev.heaplab.heap.stats.CollectionRecord;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** The handle through which other threads watch one run and cancel it. */
public final class RunControl {
  private final Consumer<CollectionRecord> onCollection;
  private volatile boolean cancelled;
  private volatile Runnable onCancel = () -> {};
  private volatile DoubleSupplier progress = () -> 0;

  /** {@code onCollection} is called with the mutators stopped, so it must be quick. */
  public RunControl(Consumer<CollectionRecord> onCollection) {
    this.onCollection = onCollection;
  }

  /** Ends the run at its next poll, with an error of the kind {@link RunError#CANCELLED}. */
  public void cancel() {
    cancelled = true;
    onCancel.run();
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** From 0 to 1. */
  public double progress() {
    return progress.getAsDouble();
  }

  void onCancel(Runnable action) {
    onCancel = action;
  }

  void track(DoubleSupplier progress) {
    this.progress = progress;
  }

  void report(CollectionRecord record) {
    onCollection.accept(record);
  }
}
