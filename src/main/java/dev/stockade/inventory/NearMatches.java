package dev.stockade.inventory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds SKUs that differ only in letter case, white space or Unicode form. */
public final class NearMatches {
  private static final int MOST_WARNINGS = 20;

  private final Map<String, List<String>> byFolded = new LinkedHashMap<>();

  public NearMatches(Collection<String> skus) {
    skus.forEach(
        sku -> byFolded.computeIfAbsent(Folding.fold(sku), none -> new ArrayList<>(1)).add(sku));
  }

  /** A SKU that is nearly this one, if there is one. */
  public @Nullable String of(String sku) {
    return byFolded.getOrDefault(Folding.fold(sku), List.of()).stream()
        .filter(other -> !other.equals(sku))
        .findFirst()
        .orElse(null);
  }

  /** A sentence for each of some new SKUs that has a near match, naming each pair once. */
  public List<String> warningsFor(Collection<String> created) {
    Set<Set<String>> pairs = new HashSet<>();
    List<String> warnings = new ArrayList<>();
    for (String sku : created) {
      String near = of(sku);
      if (near != null && pairs.add(Set.of(sku, near)) && pairs.size() <= MOST_WARNINGS) {
        warnings.add(
            "The SKUs \"%s\" and \"%s\" differ only in case, white space or Unicode form, and are two items."
                .formatted(sku, near));
      }
    }
    if (pairs.size() > MOST_WARNINGS) {
      warnings.add("So do " + (pairs.size() - MOST_WARNINGS) + " more pairs.");
    }
    return warnings;
  }
}
