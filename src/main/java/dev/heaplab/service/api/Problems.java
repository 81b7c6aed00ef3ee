package dev.heaplab.service.api;

import dev.heaplab.service.storage.DiskBudget;
import dev.heaplab.service.storage.Outages;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.converter.HttpMessageNotWritableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import org.springframework.web.util.DisconnectedClientHelper;

/** Answers every failure as an RFC 9457 problem detail. */
@RestControllerAdvice
public class Problems {
  private static final Logger LOG = LoggerFactory.getLogger(Problems.class);
  private static final String RETRY_SECONDS = "2";

  /** Also for filters, which run outside any controller. */
  public static void send(Refusal refusal, HttpServletResponse response) throws IOException {
    ProblemDetail problem = refusal.toProblem();
    response.setStatus(problem.getStatus());
    response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
    if (problem.getStatus() == HttpStatus.TOO_MANY_REQUESTS.value()
        || problem.getStatus() == HttpStatus.SERVICE_UNAVAILABLE.value()) {
      response.setHeader(HttpHeaders.RETRY_AFTER, RETRY_SECONDS);
    }
    response.getOutputStream().write(Json.MAPPER.writeValueAsBytes(problem));
  }

  @ExceptionHandler
  void answer(Exception failure, HttpServletRequest request, HttpServletResponse response)
      throws Exception {
    if (response.isCommitted() && response.getStatus() >= HttpStatus.BAD_REQUEST.value()) {
      // Tomcat has given up on the request's body, and answers for itself.
      return;
    }
    if (response.isCommitted()) {
      // Breaks the connection, so that half a download cannot pass for a whole one.
      throw failure;
    }
    response.resetBuffer();
    if (failure instanceof ErrorResponse error) {
      error
          .getHeaders()
          .forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
    }
    send(explain(failure, request), response);
  }

  private static Refusal explain(Exception failure, HttpServletRequest request) {
    String path = request.getRequestURI();
    if (Outages.isDiskFull(failure)) {
      return DiskBudget.diskFull();
    }
    return switch (failure) {
      case Refusal refusal -> refusal;
      case InvalidSettingException setting -> Refusal.of("", setting);
      case TypeMismatchException mismatch ->
          Refusal.badField(
              String.valueOf(mismatch.getPropertyName()),
              "is "
                  + Spelling.show(String.valueOf(mismatch.getValue()))
                  + ", but must be a whole number in range");
      case MissingServletRequestParameterException missing ->
          Refusal.badField(missing.getParameterName(), "is missing from the query");
      case NoResourceFoundException _ ->
          Refusal.notFound("route", path).noting("a server lists its routes at /api");
      case HttpRequestMethodNotSupportedException method ->
          new Refusal(
              HttpStatus.METHOD_NOT_ALLOWED,
              Spelling.show(path)
                  + " takes "
                  + method.getSupportedHttpMethods()
                  + ", not "
                  + method.getMethod());
      case ErrorResponse error ->
          new Refusal(
              HttpStatus.valueOf(error.getStatusCode().value()),
              String.valueOf(error.getBody().getDetail()));
      case InvalidMediaTypeException _ ->
          new Refusal(HttpStatus.BAD_REQUEST, String.valueOf(failure.getMessage()));
      case InvalidParameterException _ ->
          new Refusal(HttpStatus.BAD_REQUEST, "The query or form is not validly URL-encoded");
      case RuntimeException outage when Outages.isOutage(outage) ->
          new Refusal(
              HttpStatus.SERVICE_UNAVAILABLE, Outages.describe(outage) + "; try again shortly");
      case HttpMessageNotWritableException streaming
          when streaming.getMostSpecificCause() instanceof Refusal refusal ->
          refusal;
      case Exception gone when DisconnectedClientHelper.isClientDisconnectedException(gone) ->
          new Refusal(
              HttpStatus.BAD_REQUEST, "The connection closed before the request was complete");
      default -> {
        LOG.error("{} {} failed", request.getMethod(), path, failure);
        yield new Refusal(
            HttpStatus.INTERNAL_SERVER_ERROR, "HeapLab failed; its log has the cause");
      }
    };
  }
}
