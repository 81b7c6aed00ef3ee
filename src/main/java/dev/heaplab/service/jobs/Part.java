package dev.heaplab.service.jobs;

import dev.heaplab.settings.Spelling;

/** The documents of a job, any of which can be many megabytes. Each names its column. */
public enum Part {
  /** The request from which the work is prepared. */
  DEFINITION,
  /** The request with every default filled in. */
  ECHO,
  RESULT;

  public String column() {
    return Spelling.of(this);
  }
}
