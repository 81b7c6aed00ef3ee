package dev.heaplab.service.checks;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.checks.ProtocolLibrary.Protocol;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@ServerOnly
@RestController
@RequestMapping("/v1/checks/protocols")
class ProtocolController {
  private final ProtocolLibrary library;

  ProtocolController(ProtocolLibrary library) {
    this.library = library;
  }

  @GetMapping
  Page<Protocol> list(Paging paging) {
    return paging.slice(library.all());
  }

  @GetMapping("/{name}")
  Protocol get(@PathVariable String name) {
    return library.named(name);
  }

  @GetMapping("/{name}/{version}.litmus")
  ResponseEntity<String> file(@PathVariable String name, @PathVariable String version) {
    String source = library.sources().get(library.named(name).name() + "/" + version);
    if (source == null) {
      throw Refusal.notFound("version", version).noting("there are broken and fixed");
    }
    return ResponseEntity.ok().contentType(CheckController.TEXT).body(source);
  }
}
