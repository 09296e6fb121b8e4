package dev.stockade.webhook;

import dev.stockade.inventory.Event;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Purchase;
import dev.stockade.json.EventJson;
import dev.stockade.json.JsonOutput;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;

/** One event, ready to be posted. */
final class Message {
  // About what the objects around a body take.
  private static final int OVERHEAD_BYTES = 400;
  // What Standard Webhooks recommends. Common frameworks refuse a body of over 100 KB.
  private static final int MOST_BYTES_WITH_ITEMS = 20_000;

  final String id;
  final byte[] body;

  /** Messages with the same subject go one after another: a purchase's id, or empty for a sale. */
  final String subject;

  final long seq;
  final String sale;
  final Instant saleCreatedAt;

  /** Whether an erasure would take something out of its body. */
  final boolean hasPersonalText;

  private final Event.Kind kind;

  Message(String sale, Instant saleCreatedAt, Event event) {
    this.sale = sale;
    this.saleCreatedAt = saleCreatedAt;
    hasPersonalText = event instanceof Event.OfPurchase of && hasPersonalText(of);
    seq = event.seq();
    kind = event.kind();
    subject = event instanceof Event.OfPurchase of ? of.purchase().id() : "";
    // Endpoints drop ids that they have seen, so these parts must never change. The last three
    // tell an event from one that had its seq before a failover.
    id =
        "evt_"
            + Ids.fingerprint(
                sale,
                Long.toString(saleCreatedAt.toEpochMilli()),
                Long.toString(seq),
                Long.toString(event.at().toEpochMilli()),
                kind.word(),
                subject);
    Buffer whole =
        JsonOutput.object(
            out ->
                out.text("type", event.kind().word())
                    .time("timestamp", event.at())
                    .object("data", data -> EventJson.write(data.text("saleId", sale), event)));
    boolean tooLarge = subject.isEmpty() && whole.length() > MOST_BYTES_WITH_ITEMS;
    body = (tooLarge ? withoutItems(whole) : whole).getBytes();
  }

  private static boolean hasPersonalText(Event.OfPurchase event) {
    Purchase purchase = event.purchase();
    return purchase.buyer() != null
        || purchase.reference() != null
        || purchase.paymentReference() != null
        || event.reason() != null;
  }

  private static Buffer withoutItems(Buffer whole) {
    JsonObject json = new JsonObject(whole);
    JsonObject data = json.getJsonObject("data");
    data.put("itemsOmitted", true).getJsonObject("sale", data).put("items", List.of());
    return json.toBuffer();
  }

  int bytesHeld() {
    return body.length + OVERHEAD_BYTES;
  }

  @Override
  public String toString() {
    return "event " + seq + " of sale " + sale + " (" + kind.word() + ")";
  }
}
