package dev.heaplab.service.storage;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.TransactionSystemException;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** Tells a database that is away from a statement that is wrong, and waits for the former. */
public final class Outages {
  private static final Logger LOG = LoggerFactory.getLogger(Outages.class);
  private static final Duration RETRY_DELAY = Duration.ofMillis(500);

  /** SQLSTATE classes: connection, rollback, insufficient resources, operator intervention. */
  private static final Pattern PASSING_STATES = Pattern.compile("(08|40|53|57).*");

  private static final Set<SQLiteErrorCode> PASSING_CODES =
      Set.of(
          SQLiteErrorCode.SQLITE_BUSY,
          SQLiteErrorCode.SQLITE_FULL,
          SQLiteErrorCode.SQLITE_READONLY,
          SQLiteErrorCode.SQLITE_IOERR_WRITE);

  private static final String DISK_FULL_STATE = "53100";
  private static final String READ_ONLY_STATE = "25006";
  private static final Pattern NO_ROOM = Pattern.compile("No space left|[Qq]uota exceeded");

  private Outages() {}

  public static boolean isOutage(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      boolean passing =
          switch (cause) {
            case UnfitException _,
                DataAccessResourceFailureException _,
                TransientDataAccessException _,
                TransactionException _,
                SQLTransientException _ ->
                true;
            case SQLiteException sqlite -> PASSING_CODES.contains(sqlite.getResultCode());
            case SQLException sql ->
                isReadOnly(sql) || PASSING_STATES.matcher("" + sql.getSQLState()).matches();
            default -> false;
          };
      if (passing) {
        return true;
      }
    }
    return false;
  }

  static boolean isReadOnly(SQLException failure) {
    return READ_ONLY_STATE.equals(failure.getSQLState());
  }

  /** Whether the outage is this instance's own, so that waiting for the database is no use. */
  public static boolean isUnfit(Throwable failure) {
    return causes(failure).anyMatch(UnfitException.class::isInstance);
  }

  /** An outage's cause, with nothing of the database's own message. */
  public static String describe(Throwable failure) {
    if (isUnfit(failure)) {
      return causes(failure)
          .filter(UnfitException.class::isInstance)
          .map(Throwable::getMessage)
          .findFirst()
          .orElseThrow();
    }
    if (isDiskFull(failure)) {
      return "The database's disk is full";
    }
    return causes(failure).anyMatch(cause -> cause instanceof SQLException sql && isReadOnly(sql))
        ? "The database is read-only"
        : "The database is not available";
  }

  /** Spring's rollback fails after some errors, and then hides them. */
  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(
        failure,
        Objects::nonNull,
        cause ->
            cause instanceof TransactionSystemException rollback
                    && rollback.getApplicationException() != null
                ? rollback.getApplicationException()
                : cause.getCause());
  }

  /** Whether a write failed for want of room, here or under the database. */
  public static boolean isDiskFull(Throwable failure) {
    return switch (causes(failure).toList().getLast()) {
      case SQLiteException sqlite -> sqlite.getResultCode() == SQLiteErrorCode.SQLITE_FULL;
      case SQLException sql -> DISK_FULL_STATE.equals(sql.getSQLState());
      // Java gives the system's error only as text.
      case IOException io -> NO_ROOM.matcher(String.valueOf(io.getMessage())).find();
      default -> false;
    };
  }

  /** Repeats an idempotent action until the database is back, or until told to give up. */
  public static <T> T outlast(BooleanSupplier giveUp, Supplier<T> action) {
    for (boolean first = true; ; first = false) {
      try {
        return action.get();
      } catch (RuntimeException failure) {
        if (!isOutage(failure) || isUnfit(failure) || giveUp.getAsBoolean()) {
          throw failure;
        }
        if (first) {
          LOG.warn("Waiting for the database: {}", failure.getMessage());
        }
        LockSupport.parkNanos(RETRY_DELAY.toNanos());
      }
    }
  }

  /** Runs periodic work that can as well be done next time. */
  public static void skipDuring(Runnable chore) {
    try {
      chore.run();
    } catch (RuntimeException failure) {
      if (!isOutage(failure)) {
        throw failure;
      }
    }
  }
}
