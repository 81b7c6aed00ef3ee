package dev.heaplab.input.recording;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.input.InputFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a recording shows of its program. All but {@code samples} is estimated from the samples, and
 * every time is in bytes allocated.
 *
 * @param machine null in format 1, as are {@code jvmFlags}, {@code mutatorMillis} and {@code
 *     digest}
 * @param jvmFlags those of the program's own command that shape the heap
 * @param mutatorMillis the program's time, without pauses and without the recorder's work
 * @param stopped whether a limit of time or bytes ended the recording, and not the program
 * @param stores null if they were not recorded
 * @param skippedBytes the warm-up that was left out
 * @param softlyHeldBytes the allocation that only soft references held; null in format 1
 * @param liveSize at even distances, from the start to the end
 * @param lifetimes of the objects that die of age
 * @param untilCollectionBytes of the objects whose life ends with the next collection
 * @param neverDieBytes of the objects that are alive at the end
 */
public record RecordingSurvey(
    int formatVersion,
    int jdk,
    @Nullable Machine machine,
    @Nullable String jvmFlags,
    @Nullable Double mutatorMillis,
    @Nullable Boolean stopped,
    long samples,
    long objects,
    long allocatedBytes,
    long skippedBytes,
    long explicitCollections,
    long maxLiveBytes,
    @Nullable Long softlyHeldBytes,
    List<LivePoint> liveSize,
    List<Bucket> sizes,
    List<Bucket> lifetimes,
    long untilCollectionBytes,
    long neverDieBytes,
    List<ClassShare> allocateMost,
    List<ClassShare> surviveMost,
    @Nullable StoreSummary stores,
    List<String> warnings,
    @Nullable Digest digest)
    implements InputFormat.Contents {

  /** An object survives if it outlives this much allocation, or a collection for certain. */
  public static final long SURVIVAL_BYTES = 32 << 20;

  @Override
  public ObservedJvm jvm() {
    return new ObservedJvm(machine, jdk, jvmFlags, digest == null ? null : digest.mutatorTime());
  }

  /** Earlier releases did not store {@code stopped}. */
  @Override
  public boolean isOutdated() {
    return stopped == null;
  }

  /** What runs need, and the API does not show. */
  public record Digest(MutatorTime mutatorTime) {}

  /**
   * The program's stores into objects that had survived a collection.
   *
   * @param dirtyCardsPerMiB cards of 512 bytes, counted anew after every few MiB of allocation
   * @param oldToYoungMost the classes whose old objects most often had a young one stored in them
   */
  public record StoreSummary(double dirtyCardsPerMiB, List<ClassStores> oldToYoungMost) {}

  /** Stores into one slot count once in every few MiB of allocation. */
  public record ClassStores(String name, long stores) {}

  /** What is live once so much has been allocated. */
  public record LivePoint(long allocatedBytes, long liveBytes) {}

  /** The objects whose size or lifetime is up to a power of two, and above the bucket before. */
  public record Bucket(long upToBytes, long objects, long bytes) {}

  /** What one class allocated, and how much of that survived. */
  public record ClassShare(String name, long objects, long allocatedBytes, long survivingBytes) {}
}
