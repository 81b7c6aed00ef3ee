package dev.heaplab.input.recording;

import dev.heaplab.input.InputFormat;
import java.util.List;

/**
 * What a recording shows of its program. All but {@code samples} is estimated from the samples, and
 * every time is in bytes allocated.
 *
 * @param skippedBytes the warm-up that was left out
 * @param liveSize at even distances, from the start to the end
 * @param lifetimes of the objects that die of age
 * @param untilCollectionBytes of the objects whose life ends with the next collection
 * @param neverDieBytes of the objects that are alive at the end
 */
public record RecordingSurvey(
    int formatVersion,
    int jdk,
    long samples,
    long objects,
    long allocatedBytes,
    long skippedBytes,
    long explicitCollections,
    long maxLiveBytes,
    List<LivePoint> liveSize,
    List<Bucket> sizes,
    List<Bucket> lifetimes,
    long untilCollectionBytes,
    long neverDieBytes,
    List<ClassShare> allocateMost,
    List<ClassShare> surviveMost,
    List<String> warnings)
    implements InputFormat.Contents {

  /** An object survives if it outlives this much allocation, or a collection for certain. */
  public static final long SURVIVAL_BYTES = 32 << 20;

  /** What is live once so much has been allocated. */
  public record LivePoint(long allocatedBytes, long liveBytes) {}

  /** The objects whose size or lifetime is up to a power of two, and above the bucket before. */
  public record Bucket(long upToBytes, long objects, long bytes) {}

  /** What one class allocated, and how much of that survived. */
  public record ClassShare(String name, long objects, long allocatedBytes, long survivingBytes) {}
}
