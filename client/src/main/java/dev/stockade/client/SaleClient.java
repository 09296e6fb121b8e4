package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls on one sale. Nothing happens until a {@link Call} is sent. */
@CheckReturnValue
public final class SaleClient {
  private static final Duration AUDIT_WAIT = Duration.ofMinutes(10);

  private final Transport transport;
  private final String path;

  SaleClient(Transport transport, String id) {
    this.transport = transport;
    this.path = "/v1/sales/" + Request.segment(id);
  }

  /** Creates the sale. The same definition again changes nothing; another is refused. */
  public Call<Sale> create(SaleDefinition definition) {
    return call(Request.write("PUT", path, definition.json), Sale.class);
  }

  /** The sale with live counts, of these items or of all. */
  public Call<Sale> get(String... skus) {
    Request request = Request.get(path);
    for (String sku : skus) {
      request = request.query("sku", sku);
    }
    return call(request, Sale.class);
  }

  public Call<Sale> change(SaleChange change) {
    return call(Request.write("PATCH", path, change.json).keyed(change.idempotencyKey), Sale.class);
  }

  public Call<Sale> changeStock(StockChange change) {
    Request request = Request.write("POST", path + "/stock-changes", change.json);
    return call(request.keyed(change.idempotencyKey), Sale.class);
  }

  /** Deletes the sale unless it is in use. The value is always true. */
  public Call<Boolean> delete() {
    return deleteAsItStands(Request.delete(path));
  }

  /**
   * Deletes the sale even while it is open, has holds, or somebody waits. The value is always true.
   */
  public Call<Boolean> forceDelete() {
    return deleteAsItStands(Request.delete(path).query("force", true));
  }

  /** Takes the whole cart or nothing. The purchase comes with its token. */
  public Call<Purchase> buy(Cart cart) {
    return order(cart.json, cart.idempotencyKey);
  }

  /**
   * As {@link #buy}, but a cart that cannot be had now waits in the sale's queue. Send the buyer to
   * its {@link Purchase#waitUrl}, or {@link PurchaseClient#awaitTurn}.
   */
  public Call<Purchase> join(Cart cart) {
    return order(cart.json.deepCopy().put("wait", true), cart.idempotencyKey);
  }

  /** The purchase made with this key, and its token. Not finding one settles no unknown outcome. */
  public Call<Purchase> lookup(@Nullable String buyer, String idempotencyKey) {
    ObjectNode body = Json.object().put("idempotencyKey", idempotencyKey);
    if (buyer != null) {
      body.put("buyer", buyer);
    }
    return lookup(body);
  }

  /** A purchase and its token, as for one that a browser made. Another buyer's is not found. */
  public Call<Purchase> lookupById(String buyer, String id) {
    return lookup(Json.object().put("buyer", buyer).put("id", id));
  }

  /** A purchase, without its token. */
  public Call<Purchase> getPurchase(String id) {
    return call(new PurchaseRoutes(path, id).read(), Purchase.class);
  }

  /** A purchase's events, oldest first. */
  public Call<List<Event>> history(String id) {
    return new Call<>(transport, new PurchaseRoutes(path, id).history(), Event::readAll);
  }

  /** A page of purchases: the first for a null cursor, otherwise give {@link Page#next}. */
  public Call<Page<Purchase>> purchases(PurchaseFilter filter, @Nullable String cursor, int limit) {
    Request request =
        filter
            .applyTo(Request.get(path + "/purchases"))
            .query("cursor", cursor)
            .query("limit", limit);
    return new Call<>(transport, request, json -> Page.read(json, "purchases", Purchase.class));
  }

  /** The actions on a purchase whose id and token you stored. */
  public PurchaseClient purchase(String id, String token) {
    return new PurchaseClient(
        transport, new PurchaseRoutes(path, id), Json.object().put("token", token));
  }

  /** The actions on a purchase without its token, for an admin or support key. */
  public PurchaseClient forcePurchase(String id) {
    return new PurchaseClient(
        transport, new PurchaseRoutes(path, id), Json.object().put("force", true));
  }

  /**
   * Cancels their waiting and held purchases, and refuses their later ones. The value is how many
   * purchases the attempt that was answered cancelled.
   */
  public Call<Long> block(Blocklist list) {
    return counting(Request.write("POST", path + "/blocks", list.json));
  }

  /** How many purchases {@link #block} would cancel now. */
  public Call<Long> previewBlock(Blocklist list) {
    return counting(Request.read("POST", path + "/blocks", list.json).query("dryRun", true));
  }

  /** Lifts blocks, which restores no place in the queue. The value is always true. */
  public Call<Boolean> unblock(Blocklist list) {
    ObjectNode body = list.json.deepCopy().put("blocked", false);
    return new Call<>(transport, Request.write("POST", path + "/blocks", body), json -> true);
  }

  /** The events after a position, ending at the latest one. */
  public Feed events(Feed.Position after) {
    return new Feed(transport, path + "/events", after, false);
  }

  /** The events after a position, without end: it waits for new ones, and through outages. */
  public Feed follow(Feed.Position after) {
    return new Feed(transport, path + "/events", after, true);
  }

  public Call<Audit> audit() {
    return call(Request.get(path + "/audit").waiting(AUDIT_WAIT), Audit.class);
  }

  private Call<Purchase> lookup(ObjectNode body) {
    return call(Request.read("POST", path + "/purchases/lookup", body), Purchase.class);
  }

  private Call<Long> counting(Request block) {
    return new Call<>(transport, block, json -> json.path("cancelled").asLong());
  }

  private Call<Purchase> order(ObjectNode body, @Nullable String idempotencyKey) {
    Request request = Request.write("POST", path + "/purchases", body).keyed(idempotencyKey);
    return call(request.batchableAs(new Batch.Entry(path, "buy", null)), Purchase.class);
  }

  /** Names the sale by its creation time, so that a repeat spares a later one with the same id. */
  private Call<Boolean> deleteAsItStands(Request deletion) {
    // Naming any one SKU keeps thousands of items out of the answer.
    Request reading = Request.get(path).query("sku", "-");
    return new Call<>(
        transport,
        reading.leadingTo(sale -> deletion.query("saleCreatedAt", sale.path("createdAt").asText())),
        json -> true);
  }

  private <T> Call<T> call(Request request, Class<T> type) {
    return new Call<>(transport, request, json -> Json.read(json, type));
  }
}
