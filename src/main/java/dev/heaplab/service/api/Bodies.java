package dev.heaplab.service.api;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpStatus;

/** Reads requests' bodies. */
public final class Bodies {
  private Bodies() {}

  /** Up to so many bytes; fewer only at the body's end. */
  public static byte[] read(InputStream body, int bytes) {
    try {
      return body.readNBytes(bytes);
    } catch (IOException failure) {
      throw NestedExceptionUtils.getMostSpecificCause(failure) instanceof SocketTimeoutException
          ? new Refusal(
              HttpStatus.REQUEST_TIMEOUT,
              "The body stopped arriving (server.tomcat.connection-timeout)")
          : new Refusal(HttpStatus.BAD_REQUEST, "The body did not arrive in full");
    }
  }
}
