package dev.heaplab.service.storage;

import org.jspecify.annotations.Nullable;

/** This instance cannot do what it was asked, through no fault of the request or the job. */
public final class UnfitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnfitException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
