package dev.heaplab.service.downloads;

import dev.heaplab.service.ServerOnly;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.ContentDisposition;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The recorder's jar, which the build puts among the service's own resources. */
@ServerOnly
@RestController
class RecorderController {
  private static final String FILE = "heaplab-recorder.jar";

  @GetMapping("/v1/recorder")
  ResponseEntity<Resource> download() {
    ContentDisposition attachment = ContentDisposition.attachment().filename(FILE).build();
    return ResponseEntity.ok()
        .contentType(MediaType.parseMediaType("application/java-archive"))
        .headers(headers -> headers.setContentDisposition(attachment))
        .body(new ClassPathResource("downloads/" + FILE));
  }
}
