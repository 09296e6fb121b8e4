package dev.stockade.http.route;

import dev.stockade.auth.Caller;
import dev.stockade.json.Fields;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs who exported, searched, erased or deleted, in which sale, and how it ended. It never logs
 * what was searched for.
 */
public final class AuditLog {
  private static final Logger log = LoggerFactory.getLogger(AuditLog.class);
  private static final List<String> SEARCH_PARAMETERS =
      List.of("q", "buyer", "reference", "paymentReference");

  private AuditLog() {}

  /** Call it for every answer, and for every entry of a batch. */
  public static void record(String operationId, RoutingContext http, Caller caller, Reply reply) {
    // A malformed request did nothing, and strangers must not be able to fill the log.
    if (reply.status() == 400 || caller.role() == null) {
      return;
    }
    String act = actOf(operationId, http);
    if (act != null) {
      String sale = http.pathParam("sale");
      log.info(
          "Audit: {} key={} sale={} status={} code={}",
          act,
          caller.name(),
          sale == null ? "*" : Fields.shortened(sale).replaceAll("[^\\w.-]", "?"),
          reply.status(),
          reply.code());
    }
  }

  private static @Nullable String actOf(String operationId, RoutingContext http) {
    return switch (operationId) {
      case "searchPurchases" -> "search";
      case "listPurchases" ->
          Accept.prefers(http, "text/csv") ? "export" : isSearch(http) ? "search" : null;
      case "erasePurchase" -> "erasure";
      case "deleteSale" -> "deletion";
      default -> null;
    };
  }

  private static boolean isSearch(RoutingContext http) {
    return SEARCH_PARAMETERS.stream().anyMatch(http.queryParams()::contains);
  }
}
