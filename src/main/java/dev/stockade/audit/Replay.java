package dev.stockade.audit;

import dev.stockade.async.Loop;
import dev.stockade.audit.PurchaseTable.Column;
import dev.stockade.inventory.Audit;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Status;
import dev.stockade.store.format.Block;
import dev.stockade.store.format.StoredPlace;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows a sale's feed, and keeps what it says of each purchase.
 *
 * <p>The sale may be selling. Every read tells how far the feed had come, so the replay catches up
 * to there before anything is compared. A check that takes several reads opens a window first, and
 * passes over the purchases that had an event within it.
 */
final class Replay {
  interface Visitor {
    void visit(long seq, Block.Entry entry);
  }

  private static final int MOST_EVENTS = 5_000;

  private final SaleReader reader;
  private final PurchaseTable table;
  private final DamageReport findings;
  private final Set<String> changedInWindow = new HashSet<>();
  private boolean erasedInWindow;
  private final long startSeq;
  private long position;
  private @Nullable String commitment;
  private int draw;
  private boolean isDrawn;

  Replay(SaleReader reader, PurchaseTable table, DamageReport findings) {
    this.reader = reader;
    this.table = table;
    this.findings = findings;
    startSeq = reader.seq();
  }

  /** Passes on each event up to the reader's latest read. */
  Future<Void> follow(Visitor visitor) {
    long target = reader.seq();
    return position >= target
        ? Future.succeededFuture()
        : Loop.whileTrue(() -> step(target, visitor));
  }

  Future<?> catchUp() {
    return follow(
        (seq, entry) -> {
          if (entry instanceof Block.OfPurchase event) {
            changedInWindow.add(event.id());
            erasedInWindow |= event.stamp().kind() == Event.Kind.PURCHASE_ERASED;
          }
        });
  }

  /** Opens it at the reader's latest read. */
  Future<Void> openWindow() {
    return follow((seq, entry) -> {})
        .onSuccess(
            done -> {
              changedInWindow.clear();
              erasedInWindow = false;
            });
  }

  boolean hasChanged(String id) {
    return changedInWindow.contains(id);
  }

  boolean sawErasure() {
    return erasedInWindow;
  }

  private Future<Boolean> step(long target, Visitor visitor) {
    return reader
        .read(
            "feed", request -> request.arg(position).arg(Math.min(MOST_EVENTS, target - position)))
        .map(
            blocks -> {
              for (int i = 0; i < blocks.size(); i += 3) {
                Block block = decode(blocks.get(i).toString(), blocks.get(i + 1));
                skipTo(Math.min(target, block.firstSeq() - 1));
                for (Block.Entry entry : block.entries()) {
                  if (position < target) {
                    apply(++position, entry);
                    visitor.visit(position, entry);
                  }
                }
              }
              if (blocks.size() == 0) {
                skipTo(target);
              }
              return position < target;
            });
  }

  /** A block that cannot be decoded has no events. */
  private Block decode(String id, Response events) {
    try {
      return Block.decode(id, events.toBytes(), "", reader.setup().catalogue());
    } catch (RuntimeException damaged) {
      return new Block(id, List.of(), "");
    }
  }

  private void skipTo(long seq) {
    if (seq > position) {
      findings.add(
          Audit.Part.FEED,
          null,
          "Events " + (position + 1) + " to " + seq + " are missing or cannot be read.");
      position = seq;
    }
  }

  private void apply(long seq, Block.Entry entry) {
    if (entry instanceof Block.OfPurchase event) {
      apply(seq, event);
    } else if (entry instanceof Block.OfSale event && event.kind() == Event.Kind.QUEUE_DRAWN) {
      isDrawn = true;
    } else if (entry instanceof Block.OfSale event && event.fields().has("rules")) {
      String next = event.fields().text("commitment");
      if (next != null && (commitment == null || (isDrawn && !next.equals(commitment)))) {
        draw++;
        isDrawn = false;
      }
      commitment = next;
    }
  }

  private void apply(long seq, Block.OfPurchase event) {
    Block.Stamp stamp = event.stamp();
    Status was = stamp.previousStatus();
    Status status = stamp.state().status();
    int row = table.find(event.id());
    if ((row == PurchaseTable.NONE) != (was == null)) {
      findings.add(
          Audit.Part.FEED,
          event.id(),
          "Event "
              + seq
              + (was == null ? " makes it a second time." : " changes it, but none has made it."));
    }
    if (row == PurchaseTable.NONE) {
      row = table.add(event.id());
      // One that is made during the audit need not be looked for, or a rush would never let it end.
      table.set(row, Column.AWAITS, seq <= startSeq ? Awaits.RECORD : 0);
      table.set(row, Column.TIMES, Digests.createdAt(event.at()));
    }
    table.pass(row, ~Awaits.RECORD);
    table.set(row, Column.STATE, Digests.state(stamp.state(), event.at(), stamp.isPaid()));
    table.set(row, Column.ENDS, Digests.ends(stamp.state().ends()));
    if ((was == null || was == Status.WAITING)
        && (status == Status.HELD || status == Status.CONFIRMED)) {
      table.set(row, Column.TIMES, table.get(row, Column.TIMES) + Digests.heldAt(event.at()));
    }
    if (stamp.notes().has("place")) {
      table.set(row, Column.PLACE, Digests.place(StoredPlace.decode(stamp.notes().bytes("place"))));
    } else if (was == null && status == Status.WAITING) {
      table.set(
          row,
          Column.PLACE,
          Digests.place(new StoredPlace(0, isDrawn ? 2 * draw : 2 * draw - 1, seq)));
    }
  }
}
