package dev.heaplab.check.minimize;

import dev.heaplab.check.CheckResult.Saving;
import dev.heaplab.check.CheckResult.SiteInstructions;
import dev.heaplab.check.CheckResult.Weakening;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.heap.memory.Ordering;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The weakest safe orderings under a model, and the least that each processor needs. What is safe
 * on one processor need not be on the other, so each is minimised under its own model.
 *
 * @param names the same orderings as the API spells them
 */
public record Minimum(
    Map<String, Ordering> orderings,
    Map<String, String> names,
    List<Weakening> weakenings,
    List<SiteInstructions> instructions) {

  /** How much of a check's progress is left for minimising. */
  public static final double SHARE = 0.9;

  /** Null if there is no safe point to start from. */
  public static @Nullable Minimum of(
      Subject subject, MemoryModel model, DoubleConsumer progress, Consumer<String> limits) {
    double sites = subject.knobs().size() * (model.isProcessor() ? 3 : 4);
    AtomicInteger done = new AtomicInteger();
    Runnable siteDone = () -> progress.accept(1 - SHARE + SHARE * (done.incrementAndGet() / sites));
    Minimizer minimizer = new Minimizer(subject, model, siteDone);
    Map<String, Ordering> weakest = minimizer.weakest();
    if (weakest == null) {
      limits.accept(
          "Nothing was minimised: "
              + (minimizer.wasCutShort()
                  ? "the search for safe orderings to start from hit a bound."
                  : subject.beyondHelp()));
      return null;
    }
    List<Weakening> weakenings = minimizer.explain(weakest, limits);
    Map<Processor, Map<String, Ordering>> least = new EnumMap<>(Processor.class);
    for (Processor processor : Processor.values()) {
      Map<String, Ordering> found =
          processor.model == model ? weakest : under(processor.model, subject, siteDone, limits);
      if (found != null) {
        least.put(processor, found);
      }
      if (processor.model != model
          && subject.attempt(processor.model, weakest).violation() != null) {
        limits.accept(
            "The weakest orderings under %s are unsafe under %s."
                .formatted(model.apiName(), processor.model.apiName()));
      }
    }
    limits.accept(
        "Each processor's instructions were minimised under its own model, aarch64 or tso. They"
            + " assume a compiler that keeps every access and dependency in place.");
    Map<String, String> names = new LinkedHashMap<>();
    subject.knobs().forEach(knob -> names.put(knob.site(), knob.access().nameOf(knob.in(weakest))));
    return new Minimum(weakest, names, weakenings, instructions(subject, least));
  }

  private static @Nullable Map<String, Ordering> under(
      MemoryModel model, Subject subject, Runnable siteDone, Consumer<String> limits) {
    Minimizer minimizer = new Minimizer(subject, model, siteDone);
    Map<String, Ordering> weakest = minimizer.weakest();
    if (weakest == null) {
      limits.accept("No orderings were shown safe under " + model.apiName() + ".");
    } else if (minimizer.wasCutShort()) {
      limits.accept(
          "Under " + model.apiName() + ", cheaper instructions may do: a search hit a bound.");
    }
    return weakest;
  }

  private static List<SiteInstructions> instructions(
      Subject subject, Map<Processor, Map<String, Ordering>> least) {
    Map<String, Ordering> given = Minimizer.orderings(subject, Knob::given);
    return subject.knobs().stream()
        .map(
            knob ->
                new SiteInstructions(
                    knob.site(),
                    knob.line(),
                    knob.access().nameOf(knob.given()),
                    saving(Processor.ARM, knob, given, least.get(Processor.ARM)),
                    saving(Processor.X86, knob, given, least.get(Processor.X86))))
        .toList();
  }

  private static @Nullable Saving saving(
      Processor processor,
      Knob knob,
      Map<String, Ordering> given,
      @Nullable Map<String, Ordering> least) {
    return least == null
        ? null
        : new Saving(
            knob.access().nameOf(knob.in(least)),
            processor.instruction(knob, given),
            processor.instruction(knob, least));
  }
}
