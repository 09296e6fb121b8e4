package dev.stockade.store.index;

import dev.stockade.inventory.Ids;
import dev.stockade.store.format.Block;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredRecord;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the index knows of a text: 23 bits of the hash that it would have as an identity. Texts that
 * fold alike have one term, and so do a few that are unrelated, so a reader checks what it finds.
 */
public record Term(int bucket, int fingerprint) {
  static final int BUCKETS = 128;

  public static Term of(String sale, String text) {
    return ofIdentity(Ids.identity(sale, text));
  }

  private static Term ofIdentity(String hash) {
    ByteBuffer bytes = ByteBuffer.wrap(StoredRecord.Owners.packed(hash));
    return new Term(bytes.get() & (BUCKETS - 1), bytes.getChar());
  }

  /**
   * The terms under which an event is found: its purchase's id, and any text that it gave the
   * purchase. The record may be null unless the event {@link #bringsText}.
   */
  static Set<Term> ofEvent(String sale, Block.OfPurchase event, @Nullable StoredRecord record) {
    Set<Term> terms = new LinkedHashSet<>();
    terms.add(of(sale, event.id()));
    if (record != null) {
      textsOf(event, record).forEach(text -> terms.add(of(sale, text)));
      identitiesOf(event, record).forEach(hash -> terms.add(ofIdentity(hash)));
    }
    return terms;
  }

  /** Whether an event may have given its purchase a text or an identity. */
  public static boolean bringsText(Block.OfPurchase event) {
    return creates(event) || event.stamp().pays() || event.stamp().notes().has("identified");
  }

  public static boolean creates(Block.OfPurchase event) {
    return event.stamp().previousStatus() == null;
  }

  /** The hashes of the identities that an event gave its purchase. */
  public static List<String> identitiesOf(Block.OfPurchase event, StoredRecord record) {
    List<String> all = record.owners().identities();
    if (creates(event)) {
      return all.subList(0, record.owners().sentAtFirst());
    }
    if (record.isErased() || !event.stamp().notes().has("identified")) {
      return List.of();
    }
    byte[] counts = event.stamp().notes().bytes("identified");
    return all.subList(counts[0], counts[1]);
  }

  private static Stream<String> textsOf(Block.OfPurchase event, StoredRecord record) {
    return Stream.of(
            creates(event) ? record.buyer() : null,
            creates(event) ? record.reference() : null,
            event.stamp().pays() ? record.paymentReference() : null)
        .filter(Objects::nonNull);
  }

  /** As lua/index/lib/buckets.lua takes it. */
  byte[] bytes() {
    return new Packer().number(1, bucket).number(2, fingerprint).toBytes();
  }
}
