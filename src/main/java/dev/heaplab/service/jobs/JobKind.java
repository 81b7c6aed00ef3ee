package dev.heaplab.service.jobs;

import dev.heaplab.settings.Spelling;

/** What a job does. */
public enum JobKind {
  RUN,
  SWEEP,
  CHECK,
  /** One repeat of one point of a sweep. Users see it only through the sweep. */
  TRIAL;

  /** The path of the list of these jobs. */
  String route() {
    return "/v1/" + Spelling.of(this) + "s";
  }
}
