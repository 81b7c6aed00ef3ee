package dev.heaplab.service.api;

import java.io.IOException;
import java.io.Writer;
import java.util.Objects;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;

/** Reports requests that Tomcat itself refuses, such as one with a malformed URL. */
public final class ProblemValve extends ErrorReportValve {
  @Override
  protected void report(Request request, Response response, @Nullable Throwable failure) {
    HttpStatus status = HttpStatus.resolve(response.getStatus());
    if (status == null
        || !status.isError()
        || response.getContentWritten() > 0
        || !response.setErrorReported()) {
      return;
    }
    String reason = Objects.requireNonNullElse(response.getMessage(), status.getReasonPhrase());
    try {
      Writer body = response.getReporter();
      if (body != null) {
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        body.write(
            Json.write(
                ProblemDetail.forStatusAndDetail(
                    status, "The HTTP request was refused: " + reason)));
        response.finishResponse();
      }
    } catch (IOException gone) {
      getContainer().getLogger().debug("The client left before its error was reported", gone);
    }
  }
}
