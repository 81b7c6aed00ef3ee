package dev.heaplab.service.inputs;

import dev.heaplab.input.InputDescription;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.InputFormats;
import dev.heaplab.input.InputTooLargeException;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.input.UnreadableInputException;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Bodies;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.jobs.store.HeldInputs;
import dev.heaplab.service.storage.DiskBudget;
import dev.heaplab.service.storage.Fitness;
import dev.heaplab.service.storage.Ids;
import dev.heaplab.service.storage.Outages;
import dev.heaplab.settings.Spelling;
import jakarta.annotation.PostConstruct;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Accepts, finds and deletes inputs. A refused upload leaves nothing behind. */
@Service
public final class Inputs {
  private static final Pattern NAME = Pattern.compile("[^\\p{Cc}/\\\\]{1,200}");
  private static final int BLOCK_BYTES = 32 << 10;

  private final InputStore store;
  private final InputFiles files;
  private final HeldInputs held;
  private final Fitness fitness;
  private final TransactionTemplate transactions;
  private final DiskBudget disk;
  private final Settings settings;

  /** Reading a file through takes a processor, and memory for what is found in it. */
  private final Semaphore surveys = new Semaphore(2, true);

  /** An upload's input, and whether the upload made it. */
  record Upload(Input input, boolean isNew) {}

  Inputs(
      InputStore store,
      InputFiles files,
      HeldInputs held,
      Fitness fitness,
      TransactionTemplate transactions,
      DiskBudget disk,
      Settings settings) {
    this.store = store;
    this.files = files;
    this.held = held;
    this.fitness = fitness;
    this.transactions = transactions;
    this.disk = disk;
    this.settings = settings;
  }

  /** {@code declaredBytes} is negative if the client did not say. */
  Upload put(String name, InputStream body, long declaredBytes) throws IOException {
    if (!NAME.matcher(name).matches()) {
      throw Refusal.badField(
          "name",
          "is "
              + Spelling.show(name)
              + ", but must be 1 to 200 characters with no slash or control character");
    }
    requireWithinLimit(declaredBytes);
    Optional<Input> existing = store.find(name);
    if (existing.isPresent()) {
      return sameAs(existing.get(), receive(body, OutputStream.nullOutputStream(), _ -> {}));
    }
    disk.requireRoomForFile(declaredBytes);
    Path scratch = files.newScratchFile();
    try (DiskBudget.Reservation room = disk.reserveFile()) {
      String sha256;
      try (OutputStream file = Files.newOutputStream(scratch)) {
        sha256 = receive(body, file, room::growTo);
      }
      Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
      return keep(
          new Input(Ids.next(), name, Files.size(scratch), sha256, now, describe(name, scratch)),
          scratch);
    } finally {
      Files.deleteIfExists(scratch);
    }
  }

  /** Copies the body, telling how much has come so far, and gives its SHA-256. */
  private String receive(InputStream body, OutputStream copy, LongConsumer received)
      throws IOException {
    MessageDigest digest = sha256();

    long total = 0;
    for (byte[] block = Bodies.read(body, BLOCK_BYTES);
        block.length > 0;
        block = Bodies.read(body, BLOCK_BYTES)) {
      total += block.length;
      requireWithinLimit(total);
      received.accept(total);
      digest.update(block);
      copy.write(block);
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private void requireWithinLimit(long bytes) {
    long limit = settings.limits().uploadSize().toBytes();
    if (bytes > limit) {
      throw Refusal.tooLarge(
          "The file is larger than " + Refusal.size(limit) + " (heaplab.limits.upload-size)");
    }
  }

  private InputDescription describe(String name, Path file) throws IOException {
    long limit = settings.limits().uploadExpandedSize().toBytes();
    surveys.acquireUninterruptibly();
    try {
      return InputFormats.describe(file, limit);
    } catch (MalformedInputException malformed) {
      throw new Refusal(
          HttpStatus.BAD_REQUEST,
          "The file " + Spelling.show(name) + " is malformed: " + malformed.getMessage());
    } catch (InputTooLargeException _) {
      throw Refusal.tooLarge(
          "The file expands to more than "
              + Refusal.size(limit)
              + " (heaplab.limits.upload-expanded-size)");
    } finally {
      surveys.release();
    }
  }

  private Upload keep(Input input, Path scratch) throws IOException {
    files.keep(scratch, input.id());
    if (store.insert(input)) {
      return new Upload(input, true);
    }
    // Another upload took the name meanwhile.
    files.evict(input.id());
    files.deleteChunks(input.id());
    return sameAs(get(input.name()), input.sha256());
  }

  private static Upload sameAs(Input existing, String sha256) {
    if (!existing.sha256().equals(sha256)) {
      throw Refusal.conflict(
          "The name "
              + Spelling.show(existing.name())
              + " is taken by an input with other bytes; delete it or choose another name");
    }
    return new Upload(existing, false);
  }

  public Optional<Input> find(String name) {
    return NAME.matcher(name).matches() ? store.find(name) : Optional.empty();
  }

  Input get(String name) {
    return find(name).orElseThrow(() -> Refusal.notFound("input", name));
  }

  /** Each is read as it is sent, since a log's description has samples of its pauses. */
  Streamed list(Paging paging) {
    Page<String> names = store.names(paging);
    return Streamed.page(
        names.items().stream().flatMap(name -> store.find(name).stream()).map(Input::view),
        names.next());
  }

  /** The input as a file on this machine, fetched from the database if need be. */
  public InputFile file(Input input, BooleanSupplier stopped) {
    try {
      return new InputFile(files.local(input, stopped), input.description());
    } catch (IOException failure) {
      throw new UnreadableInputException(failure);
    }
  }

  /** The same for a job, which is not to blame if this instance has nowhere to put the file. */
  public InputFile fileForJob(Input input, BooleanSupplier stopped) {
    try {
      return new InputFile(files.local(input, stopped), input.description());
    } catch (IOException failure) {
      throw fitness.lose(
          "An input of %s could not be copied to heaplab.data-dir: %s"
              .formatted(
                  Refusal.size(input.bytes()), NestedExceptionUtils.getMostSpecificCause(failure)),
          failure,
          () -> makeRoomFor(input));
    }
  }

  /** Drops the copies that no job needs, and tells whether there is room now. */
  private boolean makeRoomFor(Input input) {
    evictAllBut(held::all);
    return files.canWrite(held.holderOf(input.id()).isPresent() ? input.bytes() : 0);
  }

  void delete(String name) throws IOException {
    Input input = get(name);
    disk.makeRoomToDelete();
    transactions.executeWithoutResult(
        _ -> {
          // First, so that a job which is being stored with this input has to be waited for.
          store.delete(input);
          held.holderOf(input.id())
              .ifPresent(
                  job -> {
                    throw Refusal.conflict(
                        "The input %s is needed by the job %s; cancel it or wait for its end"
                            .formatted(Spelling.show(name), job));
                  });
          files.deleteChunks(input.id());
        });
    files.evict(input.id());
  }

  @PostConstruct
  void clearUpAfterCrash() throws IOException {
    if (settings.role() == Settings.Role.SERVER) {
      files.deleteScratchFilesIdleFor(Duration.ZERO);
      files.deleteOrphanChunks();
      evictAllBut(store::ids);
    } else {
      // Another worker may be using the same directory.
      files.deleteScratchFilesIdleFor(Duration.ofHours(1));
    }
  }

  /** A worker is not told of deletions, so it looks. */
  @Scheduled(fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
  void evictOnWorker() {
    if (settings.role() == Settings.Role.WORKER) {
      Outages.skipDuring(() -> evictAllBut(store::ids));
    }
  }

  private void evictAllBut(Supplier<Set<String>> wantedIds) {
    try {
      // In this order, a copy that arrives in between is not taken for a deleted one.
      List<String> copies = files.localIds();
      Set<String> wanted = wantedIds.get();
      for (String id : copies) {
        if (!wanted.contains(id)) {
          files.evict(id);
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
