package dev.heaplab.service.jobs;

import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a job does. */
public enum JobKind {
  RUN(false),
  SWEEP(true),
  TUNING(true),
  CHECK(false),
  /**
   * A part of another job's work, such as one repeat of a point. Users see it only through that.
   */
  TRIAL(false);

  private final boolean hasTrials;

  JobKind(boolean hasTrials) {
    this.hasTrials = hasTrials;
  }

  /** Whether such a job is a parent, whose work is done by trials. */
  public boolean hasTrials() {
    return hasTrials;
  }

  /** The path of the list of these jobs. */
  public String route() {
    return "/v1/" + Spelling.of(this) + "s";
  }

  /** The kinds that pass the test, as the database spells them. */
  public static List<String> names(Predicate<JobKind> test) {
    return Stream.of(values()).filter(test).map(Spelling::of).toList();
  }
}
