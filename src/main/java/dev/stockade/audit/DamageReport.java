package dev.stockade.audit;

import dev.stockade.inventory.Audit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The damage found so far, up to the most that an audit reports. */
final class DamageReport {
  private final Set<Audit.Damage> found = new LinkedHashSet<>();

  void add(Audit.Part part, @Nullable String purchase, String detail) {
    if (hasRoom()) {
      found.add(new Audit.Damage(part, purchase, detail));
    }
  }

  boolean hasRoom() {
    return found.size() < Audit.MOST_DAMAGE;
  }

  List<Audit.Damage> all() {
    return List.copyOf(found);
  }
}
