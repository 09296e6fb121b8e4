package dev.stockade.http;

import dev.stockade.auth.Caller;
import dev.stockade.auth.Permission;
import dev.stockade.fault.Deadline;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Limits;
import dev.stockade.tracing.AnsweredRequest;
import dev.stockade.tracing.Timeline;
import dev.stockade.tracing.Tracing;
import io.vertx.ext.web.RoutingContext;
import java.util.regex.Pattern;

/** Picks what tracing may know of a request. */
final class RequestTraces {
  private static final Pattern PARAMETER = Pattern.compile(":(\\w+)");

  private RequestTraces() {}

  static void report(
      Tracing tracing,
      Route route,
      RoutingContext http,
      Caller caller,
      Deadline deadline,
      Reply reply) {
    Timeline timeline = deadline.timeline();
    // Probes, scrapes and the console's files would only bury the rest.
    if (timeline == null
        || route.permission() == Permission.NONE
        || route.permission() == Permission.METRICS) {
      return;
    }
    String sale = http.pathParam("sale");
    tracing.report(
        new AnsweredRequest(
            route.operationId(),
            http.request().method().name(),
            PARAMETER.matcher(route.path()).replaceAll("{$1}"),
            sale != null && Limits.isSaleId(sale) ? sale : null,
            caller.role() == null ? null : caller.name(),
            reply.status(),
            reply.code(),
            http.request()::getHeader,
            deadline.start(),
            System.nanoTime(),
            timeline));
  }
}
