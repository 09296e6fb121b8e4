package dev.stockade.store.migration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.store.format.Packer;
import dev.stockade.store.format.RulesCodec;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some consecutive old events, which one step converts. A purchase's record is converted with its
 * first event, since only the feed says in which queue it stood.
 */
final class OldPage {
  /** The arguments of lua/migration/write.lua, and the progress that it then has. */
  record Converted(Consumer<Request> arguments, MigrationProgress progress) {}

  private final String sale;
  private final OldSale old;
  private final List<byte[]> stored;
  private final List<OldEvent> events;
  private final List<String> created = new ArrayList<>();
  private final Set<String> withReasons = new LinkedHashSet<>();

  OldPage(String sale, OldSale old, List<byte[]> stored) {
    this.sale = sale;
    this.old = old;
    this.stored = stored;
    events = stored.stream().map(bytes -> OldEvent.read(bytes, old.catalogue())).toList();
    for (OldEvent any : events) {
      if (any instanceof OldEvent.OfPurchase event && event.creates()) {
        created.add(event.id());
      } else if (any instanceof OldEvent.OfPurchase event && event.reason() != null) {
        withReasons.add(event.id());
      }
    }
  }

  /** The arguments of lua/migration/read-records.lua. */
  void askForRecords(Request request) {
    request.arg(String.join("", withReasons));
    created.forEach(request::arg);
  }

  /** Takes that script's reply. */
  Converted convert(
      Response reply, MigrationProgress before, Map<String, String> seedsByCommitment) {
    Map<String, Long> reasonCounts = new HashMap<>();
    withReasons.forEach(id -> reasonCounts.put(id, reply.get(1).get(reasonCounts.size()).toLong()));
    PurchaseConverter converter = new PurchaseConverter(sale, old.catalogue());
    BlockWriter blocks = new BlockWriter(before.seq());
    List<byte[]> records = new ArrayList<>(created.size());
    Packer reasons = new Packer();
    MigrationProgress queue = before;
    for (int i = 0; i < events.size(); i++) {
      if (events.get(i) instanceof OldEvent.OfPurchase event) {
        long seq = blocks.seq() + 1;
        Long reason = null;
        if (event.creates()) {
          records.add(
              converter.record(
                  oldRecord(reply.get(2).get(records.size()), event), event, seq, queue));
        } else if (event.reason() != null) {
          reason = reasonCounts.merge(event.id(), 1L, Long::sum);
          reasons.bare(event.id()).number(4, reason).counted(4, event.reason().getBytes(UTF_8));
        }
        blocks.add(event, converter.stamp(event, seq, reason, queue), stored.get(i));
      } else {
        OldEvent.OfSale event = (OldEvent.OfSale) events.get(i);
        queue = queue.after(event, seedsByCommitment);
        blocks.add(event, stored.get(i));
      }
    }
    Packer page = new Packer().field("blocks", blocks.finish());
    MigrationProgress after = queue.at(blocks.seq(), blocks.mark());
    byte[] fields =
        page.field("progress", after.encode())
            .field("events", (long) events.size())
            .field("terms", RulesCodec.encodeTerms(old.rules()))
            .field("items", before.seq() == 0 ? old.encodeItems() : null)
            .field("reasons", reasons.toBytes())
            .toBytes();
    return new Converted(
        request -> {
          request.arg(fields);
          created.forEach(request::arg);
          records.forEach(request::arg);
        },
        after);
  }

  private static byte[] oldRecord(@Nullable Response record, OldEvent.OfPurchase first) {
    if (record == null) {
      throw new IllegalStateException(
          "The sale is damaged: purchase " + first.id() + " has no record");
    }
    return record.toBytes();
  }
}
