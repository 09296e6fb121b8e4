package dev.stockade.store.purchase;

import dev.stockade.inventory.Place;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Status;
import dev.stockade.store.Setup;
import dev.stockade.store.format.StoredRecord;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A purchase as a script answers it: its record alone, or as lua/lib/answers.lua lists it.
 *
 * @param place null unless it waits
 */
public record Found(StoredRecord record, Purchase purchase, @Nullable Place place) {
  /** Where the numbers that follow the record begin in a list. */
  static final int AFTER_RECORD = 3;

  static Found read(String id, Response answer, Setup setup, Instant now) {
    boolean isBare = answer.type() == ResponseType.BULK;
    StoredRecord record =
        StoredRecord.decode(
            isBare ? id : answer.get(1).toString(),
            (isBare ? answer : answer.get(2)).toBytes(),
            setup.catalogue());
    Purchase purchase = record.purchase(setup.sale(), setup.catalogue());
    return new Found(
        record,
        purchase,
        purchase.status() == Status.WAITING && answer.size() > AFTER_RECORD
            ? place(answer, AFTER_RECORD, setup, now)
            : null);
  }

  /** The three numbers of lua/lib/queue/outlook.lua, from an index on. */
  public static Place place(Response list, int at, Setup setup, Instant now) {
    long ahead = list.get(at).toLong();
    return Place.of(
        ahead < 0 ? null : ahead,
        list.get(at + 1).toLong(),
        list.get(at + 2).toLong() == 1,
        setup.rules(),
        now);
  }

  /** The first word of an answer, which is {@code found} for a record alone. */
  static String wordOf(Response answer) {
    return answer.type() == ResponseType.BULK ? "found" : answer.get(0).toString();
  }

  Receipt receipt(Setup setup, List<Long> remaining) {
    return new Receipt(
        purchase,
        record.token(),
        remaining,
        setup.rules().hasQueue() || record.place() != null,
        place);
  }
}
