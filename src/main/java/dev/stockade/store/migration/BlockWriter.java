package dev.stockade.store.migration;

import dev.stockade.inventory.Event;
import dev.stockade.store.format.Block;
import dev.stockade.store.format.Packer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Packs converted events into {@link Block}s, as lua/migration/write.lua takes them. */
final class BlockWriter {
  // A reader decodes whole blocks, so they are no larger than those of the engine.
  private static final int MOST_EVENTS = 125;

  private final MessageDigest sha1;
  private final Packer blocks = new Packer();
  private final StringBuilder digests = new StringBuilder();
  private Packer events = new Packer();
  private byte @Nullable [] lastStamp;
  private long seq;
  private long time;
  private String mark = "";

  BlockWriter(long after) {
    seq = after;
    try {
      sha1 = MessageDigest.getInstance("SHA-1");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-1", e);
    }
  }

  /** Starts an event of this kind. */
  static Packer tag(Event.Kind kind) {
    return new Packer().number(1, Block.KINDS.indexOf(kind) + 2);
  }

  void add(OldEvent.OfSale event, byte[] old) {
    begin(event.at(), old).bytes(tag(event.kind()).counted(4, event.fields()).toBytes());
  }

  void add(OldEvent.OfPurchase event, byte[] stamp, byte[] old) {
    begin(event.state().updatedAt(), old);
    (Arrays.equals(stamp, lastStamp) ? events.number(1, Block.SAME) : events.bytes(stamp))
        .bare(event.id());
    lastStamp = stamp;
  }

  /** That of the last event so far. */
  long seq() {
    return seq;
  }

  /** The id of the last block, once all are finished. */
  String mark() {
    return mark;
  }

  byte[] finish() {
    endBlock();
    return blocks.toBytes();
  }

  private Packer begin(long at, byte[] old) {
    if (digests.length() == MOST_EVENTS * Block.DIGEST_LENGTH) {
      endBlock();
    }
    if (digests.isEmpty() || at != time) {
      events.number(1, Block.TIME).count(at);
    }
    seq++;
    time = at;
    // Followers' bookmarks have the SHA-1 of an old event.
    digests.append(HexFormat.of().formatHex(sha1.digest(old), 0, Block.DIGEST_LENGTH / 2));
    return events;
  }

  // The id has the event's time, so that a migration which is done again gives the same ids.
  private void endBlock() {
    mark = seq + "-" + 1_000 * time;
    blocks.text(mark).counted(4, events.toBytes()).text(digests.toString());
    events = new Packer();
    digests.setLength(0);
    lastStamp = null;
  }
}
