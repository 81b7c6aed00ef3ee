package dev.heaplab.heap.memory;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.settings.InvalidSettingException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An immutable choice of one legal ordering for each site. */
public final class Orderings {
  public static final Orderings DEFAULTS =
      new Orderings(
          Arrays.stream(Site.values()).map(Site::defaultOrdering).toArray(Ordering[]::new));

  private final Ordering[] bySite;

  private Orderings(Ordering[] bySite) {
    this.bySite = bySite;
  }

  /**
   * Reads a request's {@code orderings}: site names to ordering names or bitcode numbers. A site
   * that is absent or null keeps its default, and an unknown number adds a warning.
   */
  public static Orderings parse(
      Map<String, ? extends @Nullable Object> given, Consumer<String> warnings) {
    List<String> names = Site.CONFIGURABLE.stream().map(Site::apiName).toList();
    for (String name : given.keySet()) {
      if (!names.contains(name)) {
        throw new InvalidSettingException(
            "orderings." + name, "is not a site; the sites are " + String.join(", ", names));
      }
    }
    Orderings result = DEFAULTS;
    for (Site site : Site.CONFIGURABLE) {
      Ordering derived =
          site.access() == Access.CAS_FAILURE ? result.of(site.success()).strongestFailure() : null;
      Object value = given.get(site.apiName());
      result =
          result.with(
              site,
              value == null
                  ? requireNonNullElse(derived, site.defaultOrdering())
                  : read(site, value, derived, warnings));
    }
    return result;
  }

  /** {@code derived} is what an unknown code means at a site whose default follows from another. */
  private static Ordering read(
      Site site, Object value, @Nullable Ordering derived, Consumer<String> warnings) {
    String field = "orderings." + site.apiName();
    if (value instanceof String name) {
      return site.access().parse(field, name);
    }
    if (!(value instanceof Integer || value instanceof Long || value instanceof BigInteger)) {
      throw site.access().refusal(field, value);
    }
    // Saturates, so that a huge number cannot wrap round to a known code.
    long code = (long) ((Number) value).doubleValue();
    if (Ordering.ofCode(code).isPresent()) {
      return Ordering.decode(code);
    }
    Ordering decoded = derived == null ? Ordering.decode(code) : derived;
    warnings.accept(
        field + " has the unknown code " + value + ", which decodes as " + decoded.apiName());
    return decoded;
  }

  @SuppressWarnings("EnumOrdinal") // an EnumMap lookup is measurable on every shared access
  public Ordering of(Site site) {
    return bySite[site.ordinal()];
  }

  /** A copy with one site changed. No other site follows it, not even a failure ordering. */
  @SuppressWarnings("EnumOrdinal")
  public Orderings with(Site site, Ordering ordering) {
    Ordering[] copy = bySite.clone();
    copy[site.ordinal()] = site.access().require("orderings." + site.apiName(), ordering);
    return new Orderings(copy);
  }

  /** The sites that do not have at least their default ordering. */
  public List<Site> weakened() {
    return Site.CONFIGURABLE.stream()
        .filter(site -> !of(site).isAtLeast(site.defaultOrdering()))
        .toList();
  }

  /** Every configurable site by name, in the form that {@link #parse} reads. */
  public Map<String, String> toNames() {
    Map<String, String> names = new LinkedHashMap<>();
    for (Site site : Site.CONFIGURABLE) {
      names.put(site.apiName(), site.access().nameOf(of(site)));
    }
    return names;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Orderings that && Arrays.equals(bySite, that.bySite);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bySite);
  }

  @Override
  public String toString() {
    return toNames().toString();
  }
}
