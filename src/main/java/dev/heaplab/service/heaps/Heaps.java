package dev.heaplab.service.heaps;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.pool.WorkerPool;
import dev.heaplab.service.metrics.HeapSeries;
import dev.heaplab.service.storage.Ids;
import dev.heaplab.service.storage.Outages;
import dev.heaplab.settings.Spelling;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import tools.jackson.databind.node.ObjectNode;

/** Creates, finds and deletes named heaps. */
@ServerOnly
@Service
@DependsOn("serverLock")
public final class Heaps {
  private static final Logger LOG = LoggerFactory.getLogger(Heaps.class);

  private final HeapStore store;
  private final HeapJobs jobs;
  private final WorkerPool pool;
  private final HeapSeries metrics;
  private final int maxHeaps;
  private final ConcurrentNavigableMap<String, NamedHeap> byName = new ConcurrentSkipListMap<>();

  /** Also holds the names of heaps that are still being made or freed. */
  private final Set<String> takenNames = new HashSet<>();

  Heaps(HeapStore store, HeapJobs jobs, WorkerPool pool, HeapSeries metrics, Settings settings) {
    this.store = store;
    this.jobs = jobs;
    this.pool = pool;
    this.metrics = metrics;
    this.maxHeaps = settings.limits().heaps();
  }

  NamedHeap create(ObjectNode request) {
    HeapDefinition definition = HeapDefinition.resolve(request);
    String id = Ids.next();
    String name =
        Objects.requireNonNullElse(
            definition.naming().name(), "heap-" + id.substring(id.length() - 10));
    HeapStore.Stored stored = new HeapStore.Stored(id, name, now(), definition.stored());
    NamedHeap heap = new NamedHeap(stored, definition, null, pool, metrics);
    take(name);
    try {
      heap.allocate();
      store.insert(stored);
    } catch (RuntimeException failure) {
      discard(heap);
      throw failure;
    }
    byName.put(name, heap);
    return heap;
  }

  private synchronized void take(String name) {
    if (takenNames.contains(name)) {
      throw Refusal.conflict(
          "The name " + Spelling.show(name) + " is taken; delete that heap or choose another name");
    }
    if (takenNames.size() >= maxHeaps) {
      throw Refusal.budgetSpent(
          "There are " + takenNames.size() + " heaps already (heaplab.limits.heaps); delete one");
    }
    takenNames.add(name);
  }

  private void discard(NamedHeap heap) {
    heap.close();
    synchronized (this) {
      takenNames.remove(heap.name());
    }
  }

  /** Does not count as a use of the heap. */
  public Optional<NamedHeap> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** Counts as a use of the heap. */
  public NamedHeap get(String name) {
    NamedHeap heap = byName.get(name);
    if (heap == null) {
      throw Refusal.notFound("heap", name);
    }
    heap.touch();
    return heap;
  }

  Page<NamedHeap> list(Paging paging) {
    Collection<NamedHeap> later =
        byName.tailMap(Objects.requireNonNullElse(paging.after(), ""), false).values();
    return paging.page(List.copyOf(later), NamedHeap::name);
  }

  /** Stores a job for the heap, and gives its id. */
  public String submit(NamedHeap heap, NewJob job) {
    return jobs.submit(heap, job);
  }

  void delete(NamedHeap heap) {
    // First, so that an outage leaves the heap as it was.
    store.delete(heap.id());
    if (byName.remove(heap.name(), heap)) {
      heap.refuseNewWork();
      try {
        jobs.cancelAll(heap);
      } finally {
        discard(heap);
      }
    }
  }

  @Scheduled(fixedDelay = 500)
  void deleteIdle() {
    Outages.skipDuring(
        () ->
            byName.values().stream()
                .filter(heap -> heap.isIdlePastItsTtl() && !jobs.hasJobs(heap))
                .forEach(this::delete));
  }

  @PostConstruct
  synchronized void restore() {
    List<HeapStore.Stored> all = store.all();
    jobs.failInterrupted(all.stream().map(HeapStore.Stored::id).collect(Collectors.toSet()));
    for (HeapStore.Stored stored : all) {
      NamedHeap heap =
          new NamedHeap(stored, HeapDefinition.restore(stored.definition()), now(), pool, metrics);
      takenNames.add(heap.name());
      byName.put(heap.name(), heap);
      try {
        heap.allocate();
      } catch (Refusal refusal) {
        LOG.warn("Heap {} has no memory until there is room: {}", heap.name(), refusal.detail());
      }
    }
  }

  /** Not sooner, or a start-up that then fails would cut queued jobs off. */
  @EventListener(ApplicationStartedEvent.class)
  void resumeJobs() {
    byName.values().forEach(jobs::resume);
  }

  @PreDestroy
  void closeAll() {
    byName.values().forEach(NamedHeap::close);
  }

  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }
}
