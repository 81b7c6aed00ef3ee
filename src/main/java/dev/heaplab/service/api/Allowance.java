package dev.heaplab.service.api;

import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.springframework.http.HttpStatus;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/**
 * A share of the Java heap. Whoever is about to need much of it takes the bytes first, or waits.
 * Whatever fits goes ahead, so that a small request never waits behind a large one.
 */
public final class Allowance {
  private static final Duration REQUEST_PATIENCE = Duration.ofSeconds(30);
  private static final long STOP_POLL_MILLIS = 50;

  /** Less than this is not counted, so that ordinary requests never wait. */
  private static final long NEGLIGIBLE_BYTES = 256 << 10;

  private final long capacityBytes;
  private long usedBytes;

  Allowance(long capacityBytes) {
    this.capacityBytes = capacityBytes;
  }

  /** Bytes that are held until closed. */
  public final class Share implements AutoCloseable {
    private long bytes;

    private Share(long bytes) {
      this.bytes = bytes;
    }

    /** Gives back all but one of so many parts. */
    public void keepOneIn(int parts) {
      give(bytes - bytes / parts);
      bytes /= parts;
    }

    @Override
    public void close() {
      give(bytes);
      bytes = 0;
    }
  }

  public long capacityBytes() {
    return capacityBytes;
  }

  public synchronized long usedBytes() {
    return usedBytes;
  }

  /** Waits for the bytes, or for all that there are. Gives nothing once told to give up. */
  public synchronized Optional<Share> take(long wantedBytes, BooleanSupplier giveUp) {
    long bytes = wantedBytes < NEGLIGIBLE_BYTES ? 0 : Math.min(wantedBytes, capacityBytes);
    try {
      while (bytes > capacityBytes - usedBytes) {
        if (giveUp.getAsBoolean()) {
          return Optional.empty();
        }
        wait(STOP_POLL_MILLIS);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
    usedBytes += bytes;
    return Optional.of(new Share(bytes));
  }

  /**
   * Holds the bytes until this thread has answered its request, or has begun its {@code ?wait=}.
   */
  public void holdForRequest(long bytes) {
    Share share = takeForRequest(bytes);
    RequestContextHolder.currentRequestAttributes()
        .registerDestructionCallback(
            UUID.randomUUID().toString(), share::close, RequestAttributes.SCOPE_REQUEST);
  }

  /** Waits for as long as a client would, and then refuses. */
  public Share takeForRequest(long bytes) {
    long startNanos = System.nanoTime();
    return take(bytes, () -> System.nanoTime() - startNanos > REQUEST_PATIENCE.toNanos())
        .orElseThrow(
            () ->
                new Refusal(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "Other large requests hold the memory that this one needs; try again"
                        + " shortly"));
  }

  private synchronized void give(long bytes) {
    usedBytes -= bytes;
    notifyAll();
  }
}
