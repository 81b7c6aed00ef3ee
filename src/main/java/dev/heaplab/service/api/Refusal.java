package dev.heaplab.service.api;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;

/** A request that the service will not carry out. It is answered as a problem detail. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final HttpStatus status;
  private final @Nullable String field;

  private Refusal(HttpStatus status, @Nullable String field, String detail) {
    super(detail, null, false, false);
    this.status = status;
    this.field = field;
  }

  public Refusal(HttpStatus status, String detail) {
    this(status, null, detail);
  }

  /** The detail is {@code field + " " + problem}. */
  public static Refusal badField(String field, String problem) {
    return new Refusal(HttpStatus.BAD_REQUEST, field, field + " " + problem);
  }

  /** The engine's refusal of a setting, which the request holds under the path {@code parent}. */
  public static Refusal of(String parent, InvalidSettingException cause) {
    String prefix = parent.isEmpty() || cause.field().startsWith(parent + ".") ? "" : parent + ".";
    return new Refusal(HttpStatus.BAD_REQUEST, prefix + cause.field(), prefix + cause.getMessage());
  }

  public static Refusal notFound(String what, String name) {
    return new Refusal(HttpStatus.NOT_FOUND, "There is no " + what + " " + Spelling.show(name));
  }

  public static Refusal conflict(String detail) {
    return new Refusal(HttpStatus.CONFLICT, detail);
  }

  public static Refusal tooLarge(String detail) {
    return new Refusal(HttpStatus.CONTENT_TOO_LARGE, detail);
  }

  public static Refusal budgetSpent(String detail) {
    return new Refusal(HttpStatus.INSUFFICIENT_STORAGE, detail);
  }

  /** A byte count for a message. */
  public static String size(long bytes) {
    return bytes < 1 << 20
        ? bytes + " bytes"
        : String.format(Locale.ROOT, "%.1f MiB", bytes / (double) (1 << 20));
  }

  /** The same refusal of a request that is part of a larger one, under the path {@code parent}. */
  public Refusal under(String parent) {
    return field == null
        ? this
        : new Refusal(status, parent + "." + field, parent + "." + detail());
  }

  /** The same refusal with a remark after it. */
  public Refusal noting(String remark) {
    return new Refusal(status, field, detail() + " (" + remark + ")");
  }

  public HttpStatus status() {
    return status;
  }

  public String detail() {
    return String.valueOf(getMessage());
  }

  ProblemDetail toProblem() {
    ProblemDetail problem = ProblemDetail.forStatusAndDetail(status, detail());
    problem.setType(URI.create("about:blank"));
    if (field != null) {
      problem.setProperty("field", field);
    }
    return problem;
  }
}
