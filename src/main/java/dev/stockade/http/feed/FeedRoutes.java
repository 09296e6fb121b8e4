package dev.stockade.http.feed;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Limits;
import dev.stockade.json.EventJson;
import dev.stockade.json.Fields;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.List;

/** A sale's events, the audit that recounts them, and how far sinks have copied them. */
public final class FeedRoutes {
  private static final long MOST_WAIT_SECONDS = 30;
  // Lua counts in doubles.
  private static final long MOST_SEQ = 1L << 53;

  private FeedRoutes() {}

  public static List<Route> all() {
    return List.of(
        new Route(
            "listEvents",
            HttpMethod.GET,
            "/v1/sales/:sale/events",
            Permission.READ_ALL,
            Pool.HEAVY_READS,
            FeedRoutes::events),
        new Route(
            "auditSale",
            HttpMethod.GET,
            "/v1/sales/:sale/audit",
            Permission.READ_ALL,
            Pool.HEAVY_READS,
            FeedRoutes::audit),
        new Route(
            "getCopyProgress",
            HttpMethod.GET,
            "/v1/sales/:sale/copy",
            Permission.READ_ALL,
            Pool.ORDINARY,
            FeedRoutes::copyProgress));
  }

  private static Future<Reply> events(Exchange exchange) {
    Fields query = exchange.query().only("after", "limit", "waitSeconds", "saleCreatedAt");
    Command.ReadFeed read =
        new Command.ReadFeed(
            exchange.sale(),
            query.optionalTime("saleCreatedAt"),
            query.number("after", 0, MOST_SEQ, 0),
            (int) query.number("limit", 1, Limits.PAGE_SIZE, Limits.PAGE_SIZE),
            Duration.ofSeconds(query.number("waitSeconds", 0, MOST_WAIT_SECONDS, 0)));
    return exchange.ask(
        read,
        page ->
            Reply.json(
                200,
                out ->
                    out.time("saleCreatedAt", page.saleCreatedAt())
                        .objects("events", page.events(), event -> EventJson.write(out, event))));
  }

  private static Future<Reply> copyProgress(Exchange exchange) {
    exchange.refuseQuery();
    return exchange.ask(
        new Command.GetCopyProgress(exchange.sale()),
        copy ->
            Reply.json(
                200, out -> out.number("seq", copy.seq()).number("copiedSeq", copy.copiedSeq())));
  }

  private static Future<Reply> audit(Exchange exchange) {
    boolean deep = exchange.query().only("deep").isTrue("deep");
    return exchange.ask(
        new Command.AuditSale(exchange.sale(), deep),
        audit ->
            Reply.json(
                200,
                out -> {
                  out.flag("consistent", audit.consistent()).number("seq", audit.seq());
                  out.objects(
                      "discrepancies",
                      audit.discrepancies(),
                      off ->
                          out.text("sku", off.sku())
                              .text("counter", off.counter())
                              .number("recounted", off.recounted())
                              .number("live", off.live()));
                  if (deep) {
                    out.objects(
                        "damage",
                        audit.damage(),
                        found ->
                            out.text("part", found.part().word())
                                .text("purchase", found.purchase())
                                .text("detail", found.detail()));
                  }
                }));
  }
}
