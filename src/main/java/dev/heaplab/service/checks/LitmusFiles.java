package dev.heaplab.service.checks;

import dev.heaplab.check.Litmus;
import dev.heaplab.service.api.Bodies;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.node.ObjectNode;

/** Turns a litmus file that was posted as it is into a request. */
final class LitmusFiles {
  /** On one line, the test's name can swallow the initial state, and a comment all the rest. */
  private static final Pattern RUN_TOGETHER = Pattern.compile("^C [^\\s{(]+[{(]|//");

  private LitmusFiles() {}

  static ObjectNode request(InputStream body) {
    ObjectNode request = Json.object();
    request.putObject("litmus").put("source", text(body));
    return request;
  }

  private static String text(InputStream body) {
    byte[] bytes = Bodies.read(body, Litmus.MAX_SOURCE_CHARS + 1);
    String text = new String(bytes, StandardCharsets.UTF_8);
    if (text.stripLeading().startsWith("{")) {
      throw new Refusal(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE,
          "The body starts with {, which a litmus file does not; for JSON, send the header"
              + " Content-Type: application/json");
    }
    if (bytes.length > Litmus.MAX_SOURCE_CHARS) {
      throw Refusal.tooLarge(
          "A litmus file may have at most " + Refusal.size(Litmus.MAX_SOURCE_CHARS));
    }
    if (text.strip().lines().count() == 1 && RUN_TOGETHER.matcher(text).find()) {
      throw new Refusal(
          HttpStatus.BAD_REQUEST,
          "The litmus file is all on one line; send it with curl --data-binary, since -d drops"
              + " line ends");
    }
    return text;
  }
}
