package dev.heaplab.service.api;

import dev.heaplab.service.Settings;
import dev.heaplab.settings.Spelling;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads a request's body as a JSON object, within the limits on size and nesting. */
final class JsonBodies {
  private final int maxBytes;
  private final int maxDepth;
  private final JsonMapper parser;

  JsonBodies(Settings.Limits limits) {
    maxBytes = Math.toIntExact(limits.jsonSize().toBytes());
    maxDepth = limits.jsonDepth();
    parser =
        new JsonMapper(
            JsonFactory.builder()
                .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(maxDepth).build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build());
  }

  /** A request with no body stands for the empty object. */
  ObjectNode read(HttpServletRequest request) {
    long declared = request.getContentLengthLong();
    if (declared <= 0 && request.getHeader(HttpHeaders.TRANSFER_ENCODING) == null) {
      return Json.object();
    }
    if (!isJson(request.getContentType())) {
      throw new Refusal(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE,
          "Content-Type is "
              + (request.getContentType() == null
                  ? "missing"
                  : Spelling.show(request.getContentType()))
              + "; send the header Content-Type: application/json");
    }
    requireWithinLimit(declared);
    try {
      byte[] body = request.getInputStream().readNBytes(maxBytes + 1);
      requireWithinLimit(body.length);
      return parse(body);
    } catch (IOException cutOff) {
      throw new Refusal(HttpStatus.BAD_REQUEST, "The body did not arrive in full");
    }
  }

  private ObjectNode parse(byte[] body) {
    try {
      JsonNode tree = parser.readTree(body);
      if (tree instanceof ObjectNode object) {
        return object;
      }
      throw new Refusal(
          HttpStatus.BAD_REQUEST,
          "The body is "
              + (tree.isMissingNode() ? "blank" : Spelling.shorten(tree.toString()))
              + ", but must be a JSON object");
    } catch (StreamConstraintsException excess) {
      throw new Refusal(
          HttpStatus.BAD_REQUEST,
          "The JSON is past a limit: "
              + plain(excess)
              + ". It may nest "
              + maxDepth
              + " deep (heaplab.limits.json-depth)");
    } catch (JacksonException malformed) {
      TokenStreamLocation at = malformed.getLocation();
      String where =
          at == null || at.getLineNr() < 1
              ? ""
              : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw new Refusal(
          HttpStatus.BAD_REQUEST, "The body is not valid JSON" + where + ": " + plain(malformed));
    }
  }

  /** Jackson's message without its advice to programmers. */
  private static String plain(JacksonException failure) {
    return failure
        .getOriginalMessage()
        .replaceAll(
            ", from `[^`]*`| \\(start marker at .*| \\(`JsonToken.*|: enable `.*| \\(not recognized"
                + " as one since .*",
            "");
  }

  private void requireWithinLimit(long bytes) {
    if (bytes > maxBytes) {
      throw Refusal.tooLarge(
          "The JSON body is larger than " + Refusal.size(maxBytes) + " (heaplab.limits.json-size)");
    }
  }

  private static boolean isJson(@Nullable String contentType) {
    try {
      MediaType type = MediaType.parseMediaType(Objects.requireNonNullElse(contentType, ""));
      return type.equalsTypeAndSubtype(MediaType.APPLICATION_JSON)
          || "json".equals(type.getSubtypeSuffix());
    } catch (InvalidMediaTypeException _) {
      return false;
    }
  }
}
