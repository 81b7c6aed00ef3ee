package dev.heaplab.service.storage;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Whether something on this machine keeps it from working on jobs, which others then take. */
@Component("jobsHealthIndicator")
public final class Fitness implements HealthIndicator {
  private static final Logger LOG = LoggerFactory.getLogger(Fitness.class);

  private record Obstacle(String reason, BooleanSupplier isGone) {}

  private final AtomicReference<@Nullable Obstacle> obstacle = new AtomicReference<>();

  /** Takes no more jobs until {@code isGone} says so. Gives the exception that hands one back. */
  public UnfitException lose(String reason, Throwable cause, BooleanSupplier isGone) {
    if (obstacle.getAndSet(new Obstacle(reason, isGone)) == null) {
      LOG.error("Taking no jobs for now. {}", reason);
    }
    return new UnfitException(reason, cause);
  }

  public boolean isFit() {
    return obstacle.get() == null;
  }

  @Scheduled(fixedDelay = 1000)
  void recover() {
    Obstacle known = obstacle.get();
    Outages.skipDuring(
        () -> {
          if (known != null
              && known.isGone().getAsBoolean()
              && obstacle.compareAndSet(known, null)) {
            LOG.info("Taking jobs again");
          }
        });
  }

  @Override
  public Health health() {
    Obstacle known = obstacle.get();
    return (known == null ? Health.up() : Health.down().withDetail("reason", known.reason()))
        .build();
  }
}
