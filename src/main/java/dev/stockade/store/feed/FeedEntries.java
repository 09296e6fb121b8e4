package dev.stockade.store.feed;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Setup;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.Block;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive events of a sale as they are stored, before they are joined with their records.
 *
 * @param after the seq before the first
 * @param latestSeq the feed's last event, which may lie beyond these
 * @param isIntact false if the event {@code after} does not have the digest that the reader gave
 * @param blocks those that have the events
 */
public record FeedEntries(
    Setup setup,
    long after,
    List<Block.Entry> entries,
    long latestSeq,
    boolean isIntact,
    List<Block> blocks) {
  private static final Script READ = Script.load("feed/read");
  private static final int FIRST_BLOCK = 5;

  /**
   * Reads up to {@code limit} events, and fewer if they are large. With {@code saleCreatedAt}, it
   * refuses a sale that has replaced that one. An empty digest is not checked.
   */
  static Future<Outcome<FeedEntries>> read(
      StoreContext context,
      String sale,
      @Nullable Instant saleCreatedAt,
      long after,
      String digest,
      int limit,
      Durability durability,
      Deadline deadline) {
    return context
        .calls()
        .runWithSetup(
            READ,
            sale,
            durability,
            setup -> request -> request.arg(after).arg(digest).arg(limit),
            deadline)
        .map(
            outcome ->
                outcome
                    .flatMap(
                        reply ->
                            reply.orRefusal(
                                response -> decode(response, reply.setup(), after, limit)))
                    .flatMap(
                        read ->
                            saleCreatedAt == null || saleCreatedAt.equals(read.setup().createdAt())
                                ? Outcome.done(read)
                                : Outcome.refused(Refusal.SALE_REPLACED)));
  }

  private static FeedEntries decode(Response reply, Setup setup, long after, int limit) {
    List<Block.Entry> entries = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (int i = FIRST_BLOCK; i < reply.size(); i += 3) {
      Block block =
          Block.decode(
              reply.get(i).toString(),
              reply.get(i + 1).toBytes(),
              reply.get(i + 2).toString(),
              setup.catalogue());
      long first = block.firstSeq();
      long last = Math.min(block.lastSeq(), after + limit);
      entries.addAll(
          block.entries().subList((int) Math.max(0, after + 1 - first), (int) (last + 1 - first)));
      blocks.add(block);
    }
    return new FeedEntries(
        setup, after, entries, reply.get(3).toLong(), reply.get(4).toLong() == 1, blocks);
  }

  List<EventJoin.Numbered> numbered() {
    return IntStream.range(0, entries.size())
        .mapToObj(i -> new EventJoin.Numbered(after + 1 + i, entries.get(i)))
        .toList();
  }

  /** The digest of one of these events. */
  String digest(long seq) {
    return blocks.stream()
        .filter(block -> block.lastSeq() >= seq)
        .findFirst()
        .orElseThrow()
        .digest(seq);
  }
}
