package dev.heaplab.workload.recording;

import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.recording.RecordingFormat;
import dev.heaplab.input.recording.RecordingSurvey;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.Report;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.Help;
import dev.heaplab.workload.StoreStream;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Replays an uploaded recording, all its threads on one mutator.
 *
 * @param storesPerMiB assumed, for a recording that has no stores
 */
public record Recording(
    String input, @Help("Assumed, if the recording has no stores") Double storesPerMiB)
    implements WorkloadSpec {

  public Recording(@Nullable String input, @Nullable Double storesPerMiB) {
    this.input = Fields.required("input", input);
    this.storesPerMiB =
        Fields.upTo("storesPerMiB", storesPerMiB, 100, StoreStream.MAX_STORES_PER_MIB);
  }

  @Override
  public Optional<NeededInput> neededInput() {
    return Optional.of(new NeededInput(input, RecordingFormat.NAME));
  }

  @Override
  public void validate(HeapConfig heap, RunConfig run) {
    Fields.requireLoneMutator("recording", run);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    InputFile file = context.requireInput();
    RecordingSurvey survey = file.description().contents(RecordingSurvey.class);
    return new Workload() {
      @Override
      public void run(Mutator mutator) {
        warn(mutator.report(), survey);
        file.read(
            bytes ->
                RecordingFormat.read(
                    bytes, in -> new Replay(mutator, in, survey, storesPerMiB).run()));
      }

      @Override
      public Optional<MutatorTime> mutatorTime() {
        return Optional.ofNullable(survey.jvm().mutatorTime());
      }
    };
  }

  private void warn(Report report, RecordingSurvey survey) {
    if (survey.stores() == null) {
      report.warn(
          "this recording has no stores, so the figures for cards, remembered sets and barriers"
              + " rest on the assumed storesPerMiB of "
              + BigDecimal.valueOf(storesPerMiB).stripTrailingZeros().toPlainString());
    }
    survey.warnings().forEach(report::warn);
  }

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super("recording", "Replays a recording of a real Java program.", new Recording("", null));
    }
  }
}
