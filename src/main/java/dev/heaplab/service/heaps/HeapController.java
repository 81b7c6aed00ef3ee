package dev.heaplab.service.heaps;

import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.inspect.HeapMap;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import java.net.URI;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@ServerOnly
@RestController
@RequestMapping("/v1/heaps")
class HeapController {
  private final Heaps heaps;
  private final JavaHeap memory;

  HeapController(Heaps heaps, JavaHeap memory) {
    this.memory = memory;
    this.heaps = heaps;
  }

  @PostMapping
  ResponseEntity<ObjectNode> create(ObjectNode request) {
    NamedHeap heap = heaps.create(request);
    return ResponseEntity.created(URI.create("/v1/heaps/" + heap.name())).body(heap.view());
  }

  @GetMapping
  Page<ObjectNode> list(Paging paging) {
    return heaps.list(paging).map(NamedHeap::view);
  }

  @GetMapping("/{name}")
  ObjectNode get(@PathVariable String name) {
    return heaps.get(name).view();
  }

  @DeleteMapping("/{name}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void delete(@PathVariable String name) {
    heaps.delete(heaps.get(name));
  }

  @GetMapping("/{name}/stats")
  HeapReader.Stats stats(@PathVariable String name) {
    return heaps.get(name).read(Simulation::stats);
  }

  @GetMapping("/{name}/bot")
  HeapReader.BotPage bot(
      @PathVariable String name,
      @RequestParam(defaultValue = "0") long from,
      @RequestParam(defaultValue = "1000") long count) {
    return read(name, heap -> heap.bot(from, count));
  }

  @GetMapping("/{name}/bot/lookup")
  HeapReader.BotLookup botLookup(@PathVariable String name, @RequestParam long offset) {
    return read(name, heap -> heap.botLookup(offset));
  }

  @GetMapping("/{name}/cards")
  Page<HeapReader.Card> cards(
      @PathVariable String name, @RequestParam(defaultValue = "0") long from, Paging paging) {
    return paging.page(
        read(name, heap -> heap.cards(start(from, paging), paging.limit() + 1)),
        HeapReader.Card::index);
  }

  @GetMapping("/{name}/objects")
  Page<HeapReader.Cell> objects(
      @PathVariable String name, @RequestParam(defaultValue = "0") long from, Paging paging) {
    return paging.page(
        read(name, heap -> heap.objects(start(from, paging), paging.limit() + 1)),
        HeapReader.Cell::offset);
  }

  @GetMapping("/{name}/map")
  HeapMap map(
      @PathVariable String name,
      @RequestParam(defaultValue = "0") long from,
      @RequestParam(defaultValue = "" + Long.MAX_VALUE) long to,
      @RequestParam(defaultValue = "1024") int bins) {
    return read(name, heap -> heap.map(from, to, bins));
  }

  private static long start(long from, Paging paging) {
    return paging.after() == null ? from : paging.first();
  }

  private <T> T read(String name, Function<HeapReader, T> reading) {
    memory.holdForAnswer();
    return heaps.get(name).read(simulation -> simulation.read(reading));
  }
}
