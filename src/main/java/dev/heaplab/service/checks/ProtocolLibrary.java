package dev.heaplab.service.checks;

import dev.heaplab.check.CheckRequest;
import dev.heaplab.check.Checker;
import dev.heaplab.check.Litmus;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/**
 * The protocols that ship with the service: an entry in {@code protocols/index.json}, and two
 * litmus files beside it. Their verdicts are not stored, but found on first use.
 */
@Service
final class ProtocolLibrary {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  /** {@code bug} and {@code url} are null if it is a known hazard and not one report. */
  record Protocol(
      String name,
      String title,
      @Nullable String bug,
      @Nullable String url,
      String description,
      String fix,
      Version broken,
      Version fixed) {}

  /** A litmus file, and its verdict under each model. */
  record Version(String source, Map<String, String> verdicts) {}

  private record Entry(
      String name,
      String title,
      @Nullable String bug,
      @Nullable String url,
      String description,
      String fix) {}

  private final Supplier<List<Protocol>> protocols = SingletonSupplier.of(ProtocolLibrary::load);

  List<Protocol> all() {
    return protocols.get();
  }

  Protocol named(String name) {
    return all().stream()
        .filter(protocol -> protocol.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("protocol", name));
  }

  /** Every file, by a name such as {@code side-structure/broken}. */
  Map<String, String> sources() {
    Map<String, String> sources = new LinkedHashMap<>();
    for (Protocol protocol : all()) {
      sources.put(protocol.name() + "/broken", protocol.broken().source());
      sources.put(protocol.name() + "/fixed", protocol.fixed().source());
    }
    return sources;
  }

  private static List<Protocol> load() {
    return List.of(Json.restore(Json.read(resource("index.json")), Entry[].class)).stream()
        .map(
            entry ->
                new Protocol(
                    entry.name(),
                    entry.title(),
                    entry.bug(),
                    entry.url(),
                    entry.description(),
                    entry.fix(),
                    judge(resource(entry.name() + ".broken.litmus")),
                    judge(resource(entry.name() + ".fixed.litmus"))))
        .toList();
  }

  private static Version judge(String source) {
    Map<String, String> verdicts = new LinkedHashMap<>();
    for (MemoryModel model : MemoryModel.values()) {
      CheckRequest request =
          new CheckRequest(model.apiName(), null, null, null, null, Litmus.ofSource(source));
      verdicts.put(
          model.apiName(),
          new Checker().prepare(request).run(AMPLE, _ -> {}, () -> false).verdict());
    }
    return new Version(source, verdicts);
  }

  private static String resource(String file) {
    try {
      return new ClassPathResource("protocols/" + file).getContentAsString(StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
