package dev.stockade.store.migration;

import dev.stockade.store.format.StoredRecord;
import dev.stockade.store.format.Unpacker;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A purchase's state in formats 1 and 2. Its record ends with it, and so does each of its events.
 * Statuses have the numbers that they still have, times are milliseconds or 0, and carts are text.
 */
record OldPurchase(
    int status,
    long createdAt,
    long updatedAt,
    long expiresAt,
    long confirmedAt,
    @Nullable String buyer,
    @Nullable String reference,
    String paymentReference,
    String cart,
    String refunded,
    String restocked,
    Map<String, String> fields) {
  static final int NEW = 0;
  static final int HELD = 1;
  static final int CONFIRMED = 2;
  static final int CANCELLED = 3;
  static final int EXPIRED = 4;
  static final int WAITING = 6;
  static final int ID_LENGTH = 16;

  static OldPurchase read(Unpacker in) {
    return new OldPurchase(
        (int) in.number(1),
        in.count(),
        in.count(),
        in.count(),
        in.count(),
        in.optionalText(),
        in.optionalText(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        OldText.fields(in.rest()));
  }

  /** Its deadline, or the time at which it was confirmed. */
  long ends() {
    return confirmedAt > 0 ? confirmedAt : expiresAt;
  }

  /** Only a purchase that has waited has this field, which is 0 until its turn. */
  long heldAt() {
    String heldAt = fields.get("heldAt");
    return heldAt == null ? createdAt : Long.parseLong(heldAt);
  }

  /** Their hashes. A release stored one twice if it was sent twice. */
  List<String> identities() {
    String joined = fields.get("identities");
    return joined == null
        ? List.of()
        : StoredRecord.Owners.unpacked(StoredRecord.Owners.packed(joined)).stream()
            .distinct()
            .toList();
  }
}
