package dev.stockade.audit;

import dev.stockade.store.format.NamedFields;
import dev.stockade.store.format.StoredPlace;
import dev.stockade.store.format.StoredRecord;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sums up in 32 bits what both a purchase's events and its record say of it. */
final class Digests {
  private Digests() {}

  static int state(StoredRecord.State state, Instant updatedAt, boolean isPaid) {
    NamedFields extra = state.extra();
    return Objects.hash(
        state.status().word(),
        state.ends(),
        state.carts(),
        updatedAt,
        isPaid,
        extra.has("erased"),
        extra.text("cause"),
        extra.text("choice"),
        Arrays.hashCode(extra.bytes("refunded")),
        Arrays.hashCode(extra.bytes("restocked")));
  }

  /** With {@link #heldAt}, which is added to it. */
  static int createdAt(Instant time) {
    return (int) time.toEpochMilli();
  }

  static int heldAt(@Nullable Instant time) {
    return time == null ? 0 : 1_000_003 * (int) time.toEpochMilli();
  }

  static int ends(@Nullable Instant time) {
    return time == null ? 0 : (int) time.toEpochMilli();
  }

  /** The feed has no lots, so those are left out, and checked against their seeds. */
  static int place(@Nullable StoredPlace place) {
    return place == null
        ? 0
        : 1_000_003 * place.round() + (place.draw() > 0 ? 0 : (int) place.number());
  }
}
