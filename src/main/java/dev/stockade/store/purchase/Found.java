package dev.stockade.store.purchase;

import dev.stockade.inventory.Place;
import dev.stockade.inventory.Receipt;
import dev.stockade.store.format.PurchaseCodec;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A purchase as a script answers it: its record alone, or a mark, its record and perhaps its place.
 */
public record Found(PurchaseCodec.Stored stored, @Nullable Place place) {
  public static Found read(String sale, String id, Response answer) {
    if (answer.type() == ResponseType.BULK) {
      return new Found(PurchaseCodec.decode(sale, id, answer.toBytes()), null);
    }
    return new Found(
        PurchaseCodec.decode(sale, id, answer.get(1).toBytes()),
        answer.size() > 2 ? PurchaseCodec.place(answer.get(2).toBytes()) : null);
  }

  /** The first word of an answer, which is {@code record} for a record alone. */
  public static String markOf(Response answer) {
    return answer.type() == ResponseType.BULK ? "record" : answer.get(0).toString();
  }

  /** What remained is shown only to the request that bought it. */
  Receipt receipt(boolean saleHasQueue, boolean isBuyingRequest) {
    return new Receipt(
        stored.purchase(),
        stored.token(),
        isBuyingRequest ? stored.remaining() : List.of(),
        saleHasQueue || stored.hasWaited(),
        place);
  }
}
