package dev.heaplab.service.inputs;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.api.Streamed;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Locale;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.node.ObjectNode;

@ServerOnly
@RestController
@RequestMapping("/v1/inputs")
class InputController {
  private final Inputs inputs;
  private final JavaHeap heap;

  InputController(Inputs inputs, JavaHeap heap) {
    this.heap = heap;
    this.inputs = inputs;
  }

  @PutMapping("/{name}")
  ResponseEntity<ObjectNode> put(@PathVariable String name, HttpServletRequest request)
      throws IOException {
    if (String.valueOf(request.getContentType())
        .toLowerCase(Locale.ROOT)
        .startsWith("multipart/")) {
      throw new Refusal(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE,
          "The body is a multipart form; send the file itself with Content-Type:"
              + " application/octet-stream, as curl -T FILE does");
    }
    Inputs.Upload upload =
        inputs.put(name, request.getInputStream(), request.getContentLengthLong());
    return ResponseEntity.status(upload.isNew() ? HttpStatus.CREATED : HttpStatus.OK)
        .location(UriComponentsBuilder.fromPath("/v1/inputs/{name}").build(name))
        .body(upload.input().view());
  }

  @GetMapping
  Streamed list(Paging paging) {
    heap.holdForAnswer();
    return inputs.list(paging);
  }

  @GetMapping("/{name}")
  ObjectNode get(@PathVariable String name) {
    return inputs.get(name).view();
  }

  @DeleteMapping("/{name}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void delete(@PathVariable String name) throws IOException {
    inputs.delete(name);
  }
}
