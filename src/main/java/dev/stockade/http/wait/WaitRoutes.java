package dev.stockade.http.wait;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.Accept;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.RefusalReplies;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Ticket;
import dev.stockade.inventory.TicketView;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The routes that a ticket opens. */
public final class WaitRoutes {
  private static final String PAGE = "/wait/:ticket";

  /** None of them reads a body. */
  private static final int BODY_LIMIT = 1024;

  private static final Reply WORKER =
      Reply.of(200, "text/javascript; charset=utf-8", Buffer.buffer(PageFiles.code("worker.js")))
          .with("Cache-Control", "public, max-age=3600");

  private record Finished(
      Route.Endpoint answering, BiFunction<RoutingContext, Reply, Reply> finishing)
      implements Route.Endpoint {
    @Override
    public Future<Reply> answer(Exchange exchange) {
      return answering.answer(exchange);
    }

    @Override
    public Reply finish(RoutingContext request, Reply reply) {
      return finishing.apply(request, reply);
    }
  }

  private WaitRoutes() {}

  public static List<Route> all() {
    return List.of(
        route(
            "waitStatus",
            HttpMethod.GET,
            PAGE + "/status",
            WaitRoutes::status,
            WaitRoutes::forAnyOrigin),
        route(
            "waitWorker",
            HttpMethod.GET,
            "/wait/worker.js",
            exchange -> Future.succeededFuture(WORKER),
            (http, reply) -> reply),
        route("waitPage", HttpMethod.GET, PAGE, WaitRoutes::page, WaitRoutes::asPage),
        route(
            "waitLeave",
            HttpMethod.POST,
            PAGE + "/leave",
            WaitRoutes::leave,
            WaitRoutes::afterLeaving));
  }

  private static Route route(
      String operationId,
      HttpMethod method,
      String path,
      Route.Endpoint answering,
      BiFunction<RoutingContext, Reply, Reply> finishing) {
    return new Route(
        operationId,
        method,
        path,
        Permission.PUBLIC,
        Pool.PUBLIC,
        BODY_LIMIT,
        new Finished(answering, finishing));
  }

  private static Future<Reply> status(Exchange exchange) {
    return ask(exchange, Command.ReadTicket::new, WaitRoutes::json);
  }

  private static Future<Reply> page(Exchange exchange) {
    return ask(
        exchange,
        Command.ReadTicket::new,
        view -> WaitPage.of(exchange.http(), view).inPlaceOf(Reply.empty(200)));
  }

  private static Future<Reply> leave(Exchange exchange) {
    return ask(exchange, Command.LeaveQueue::new, WaitRoutes::json);
  }

  private static Reply json(TicketView view) {
    return Reply.json(200, out -> StatusJson.write(out, view));
  }

  private static Reply forAnyOrigin(RoutingContext http, Reply reply) {
    return reply.with(Reply.FOR_ANY_ORIGIN);
  }

  /** A buyer never sees a problem's JSON. */
  private static Reply asPage(RoutingContext http, Reply reply) {
    Scene scene = reply.status() == 404 ? Scene.UNKNOWN : Scene.BUSY;
    return reply.status() == 200 ? reply : WaitPage.withoutPurchase(http, scene).inPlaceOf(reply);
  }

  /** A browser's form goes back to the page, which says how things stand whatever happened. */
  private static Reply afterLeaving(RoutingContext http, Reply reply) {
    if (!Accept.prefers(http, "text/html")) {
      return forAnyOrigin(http, reply);
    }
    String page = "../" + URLEncoder.encode(requireNonNull(http.pathParam("ticket")), UTF_8);
    return new Reply(303, reply.code(), Map.of("Location", page), null, Buffer.buffer(), null);
  }

  private static Future<Reply> ask(
      Exchange exchange,
      Function<Ticket, Command<TicketView>> command,
      Function<TicketView, Reply> ifDone) {
    Ticket ticket = Ticket.parse(requireNonNull(exchange.http().pathParam("ticket")));
    return ticket == null
        ? Future.succeededFuture(RefusalReplies.of(Refusal.TICKET_NOT_FOUND))
        : exchange.ask(command.apply(ticket), ifDone);
  }
}
