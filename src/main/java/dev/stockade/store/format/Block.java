package dev.stockade.store.format;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Event;
import dev.stockade.inventory.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the stream that holds a sale's feed: the events of one call, as lua/lib/feed.lua
 * writes them. Each begins with a tag.
 *
 * @param id the seq of its last event, a dash, and a time
 * @param digests one for each event if a migration wrote the block, and else empty
 */
public record Block(String id, List<Entry> entries, String digests) {
  /** The tag of an event with the stamp of the one before it. */
  public static final int SAME = 0;

  /** The tag of the time of the events that follow. */
  public static final int TIME = 1;

  /** The tag of any other event is its kind's place in this list, from 2. */
  public static final List<Event.Kind> KINDS =
      List.of(
          Event.Kind.SALE_CREATED,
          Event.Kind.SALE_CHANGED,
          Event.Kind.STOCK_CHANGED,
          Event.Kind.QUEUE_DRAWN,
          Event.Kind.PURCHASE_WAITING,
          Event.Kind.PURCHASE_HELD,
          Event.Kind.PURCHASE_CHANGED,
          Event.Kind.PURCHASE_EXTENDED,
          Event.Kind.PURCHASE_CONFIRMED,
          Event.Kind.PURCHASE_PAYMENT_RECORDED,
          Event.Kind.PURCHASE_CANCELLED,
          Event.Kind.PURCHASE_EXPIRED,
          Event.Kind.PURCHASE_REFUNDED,
          Event.Kind.PURCHASE_EXCHANGED,
          Event.Kind.PURCHASE_ERASED);

  public static final int DIGEST_LENGTH = 8;
  private static final int FIRST_KIND = 2;
  private static final int FIRST_KIND_OF_PURCHASE = 6;
  private static final int ID_LENGTH = 16;

  /** An event as it is stored. */
  public sealed interface Entry {}

  public record OfSale(Event.Kind kind, Instant at, NamedFields fields) implements Entry {}

  /** It takes the purchase's record to make an {@link Event} of this. */
  public record OfPurchase(String id, Instant at, Stamp stamp) implements Entry {
    /** The field beside the record that has this event's reason, if it gave one. */
    public @Nullable String reasonField() {
      return stamp.notes().has("reason") ? id + stamp.notes().text("reason") : null;
    }
  }

  /**
   * What events of several purchases can share.
   *
   * @param previousStatus null where the event made the purchase
   * @param isPaid whether the purchase had its payment reference by then
   */
  public record Stamp(
      Event.Kind kind,
      @Nullable Status previousStatus,
      boolean isPaid,
      StoredRecord.State state,
      NamedFields notes) {

    /** Whether it is the event that gave the purchase its payment reference. */
    public boolean pays() {
      return isPaid
          && (kind == Event.Kind.PURCHASE_CONFIRMED
              || (kind == Event.Kind.PURCHASE_PAYMENT_RECORDED && !notes.has("onlyIdentities")));
    }
  }

  public static Block decode(String id, byte[] events, String digests, Catalogue catalogue) {
    List<Entry> entries = new ArrayList<>();
    Instant at = Instant.EPOCH;
    Stamp stamp = null;
    for (Unpacker in = new Unpacker(events); in.hasMore(); ) {
      int tag = (int) in.number(1);
      if (tag == TIME) {
        at = in.time();
      } else if (tag != SAME && tag < FIRST_KIND_OF_PURCHASE) {
        entries.add(new OfSale(KINDS.get(tag - FIRST_KIND), at, NamedFields.decode(in.counted(4))));
      } else {
        stamp =
            tag == SAME ? requireNonNull(stamp) : stamp(KINDS.get(tag - FIRST_KIND), in, catalogue);
        entries.add(new OfPurchase(in.text(ID_LENGTH), at, stamp));
      }
    }
    return new Block(id, entries, digests);
  }

  public long lastSeq() {
    return Long.parseLong(id, 0, id.indexOf('-'), 10);
  }

  public long firstSeq() {
    return lastSeq() - entries.size() + 1;
  }

  /** The digest of one of its events, as lua/lib/blocks.lua gives it. */
  public String digest(long seq) {
    int start = (int) (seq - firstSeq()) * DIGEST_LENGTH;
    return digests.isEmpty() ? id : digests.substring(start, start + DIGEST_LENGTH);
  }

  private static Stamp stamp(Event.Kind kind, Unpacker in, Catalogue catalogue) {
    Status previous = StoredRecord.status(in);
    Status status = requireNonNull(StoredRecord.status(in));
    boolean isPaid = in.flag();
    StoredRecord.State state =
        new StoredRecord.State(
            status,
            in.optionalTime(),
            CartCodec.decode(in.counted(2), catalogue),
            NamedFields.decode(in.counted(2)));
    return new Stamp(kind, previous, isPaid, state, NamedFields.decode(in.counted(2)));
  }
}
