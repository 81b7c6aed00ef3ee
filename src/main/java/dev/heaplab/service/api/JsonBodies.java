package dev.heaplab.service.api;

import dev.heaplab.service.Settings;
import dev.heaplab.service.storage.DataDirectory;
import dev.heaplab.service.storage.DiskBudget;
import dev.heaplab.service.storage.Spool;
import dev.heaplab.settings.Spelling;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamSource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a request's body as a JSON object, within the limits on size and nesting. A long body waits
 * on disk until all of it has come and there is memory for its tree, so a slow client holds none.
 */
@Component
final class JsonBodies {
  private static final int BLOCK_BYTES = 16 << 10;

  private final DataDirectory directory;
  private final DiskBudget disk;
  private final Allowance memory;
  private final int maxBytes;
  private final int maxDepth;
  private final JsonMapper parser;

  JsonBodies(Settings settings, DataDirectory directory, DiskBudget disk, JavaHeap heap) {
    this.directory = directory;
    this.disk = disk;
    memory = heap.requests();
    Settings.Limits limits = settings.limits();
    maxBytes = Math.toIntExact(limits.jsonSize().toBytes());
    maxDepth = limits.jsonDepth();
    parser =
        new JsonMapper(
            JsonFactory.builder()
                .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(maxDepth).build())
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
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
      InputStream body = request.getInputStream();
      byte[] block = Bodies.read(body, BLOCK_BYTES);
      requireWithinLimit(block.length);
      return block.length < BLOCK_BYTES
          ? parse(() -> new ByteArrayInputStream(block))
          : spool(block, body);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private ObjectNode spool(byte[] first, InputStream rest) throws IOException {
    try (Spool spool = new Spool(directory, disk)) {
      long bytes = 0;
      for (byte[] block = first; block.length > 0; block = Bodies.read(rest, BLOCK_BYTES)) {
        bytes += block.length;
        requireWithinLimit(bytes);
        spool.append(block);
      }
      return parse(spool::read);
    }
  }

  private void holdMemory(InputStream body) {
    long bytes = 0;
    try (JsonParser tokens = parser.createParser(body)) {
      for (JsonToken token = tokens.nextToken(); token != null; token = tokens.nextToken()) {
        bytes += CompactNodes.bytesOf(token);
      }
      bytes += tokens.currentLocation().getByteOffset();
    }
    if (bytes > memory.capacityBytes()) {
      throw Refusal.tooLarge(
          "The JSON body would take %s of memory, but requests may take %s (half of -Xmx)"
              .formatted(Refusal.size(bytes), Refusal.size(memory.capacityBytes())));
    }
    memory.holdForRequest(bytes);
  }

  private ObjectNode parse(InputStreamSource body) throws IOException {
    try {
      holdMemory(body.getInputStream());
      JsonNode tree =
          parser
              .reader(new CompactNodes())
              .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .readTree(body.getInputStream());
      if (tree instanceof ObjectNode object) {
        return object;
      }
      throw new Refusal(
          HttpStatus.BAD_REQUEST,
          "The body is "
              + (tree.isMissingNode() ? "blank" : Binding.show(tree))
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
