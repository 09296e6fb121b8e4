package dev.stockade.audit;

import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Status;
import dev.stockade.store.Setup;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.store.format.Unpacker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An owner's value, as lua/lib/owners.lua has it, and a recount of it from their purchases. */
final class OwnerEntry {
  final String owner;
  final List<String> latestIds;
  final int pages;

  /** One of their purchases, by which a finding names them. */
  @Nullable String example;

  /** Whether the recount cannot be compared, since something changed or was damaged. */
  boolean isInDoubt;

  // An owner with one purchase may be just its id.
  private final boolean hasTally;
  // What is stored, less what has been recounted.
  private long unitsLeft;
  private final Map<String, Long> holdingsLeft = new HashMap<>();

  OwnerEntry(String owner, byte[] value, Catalogue catalogue) {
    this.owner = owner;
    hasTally = value.length != Scope.ID_LENGTH;
    if (!hasTally) {
      latestIds = Scope.idsIn(value, 0);
      pages = 0;
      return;
    }
    Unpacker in = new Unpacker(value);
    latestIds = Scope.idsIn(in.counted(1), 0);
    in.flag(); // Whether they are blocked, of which the feed knows nothing.
    pages = (int) in.number(3);
    unitsLeft = in.count();
    while (in.hasMore()) {
      holdingsLeft.put(catalogue.at(in.number(2)).sku(), in.count());
    }
  }

  /** The hashes of a purchase's buyer, if it has one, and of its identities. */
  static List<String> ownersOf(StoredRecord record) {
    StoredRecord.Owners owners = record.owners();
    List<String> all = new ArrayList<>(owners.identities());
    if (owners.buyer() != null) {
      all.add(0, owners.buyer());
    }
    return all;
  }

  void recount(StoredRecord.State purchase, Setup setup) {
    if (hasTally && purchase.status() != Status.CANCELLED && purchase.status() != Status.EXPIRED) {
      count(purchase.carts(), -1);
      if (purchase.extra().has("refunded") && !setup.rules().isOn(Rule.LIMIT_COUNTS_REFUNDED)) {
        count(CartCodec.decode(purchase.extra().bytes("refunded"), setup.catalogue()), 1);
      }
    }
  }

  /** How the stored tally differs from the recount, or null if it does not. */
  @Nullable String difference() {
    if (unitsLeft != 0) {
      return "%+d units in all".formatted(unitsLeft);
    }
    for (Map.Entry<String, Long> holding : holdingsLeft.entrySet()) {
      if (holding.getValue() != 0) {
        return "%+d units of %s".formatted(holding.getValue(), holding.getKey());
      }
    }
    return null;
  }

  private void count(List<CartCodec.Expanded> carts, int sign) {
    unitsLeft += sign * carts.stream().mapToLong(cart -> cart.cart().units()).max().orElse(0);
    Takings.mostOf(carts).forEach((sku, units) -> holdingsLeft.merge(sku, sign * units, Long::sum));
  }
}
