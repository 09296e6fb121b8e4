package dev.stockade.http.join;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.pass.PassVerifier;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/** What a shop's static page needs: what is on sale, and a way to join its queue. */
public final class JoinRoutes {
  private static final String PATH = "/join/:sale";

  // Room for a pass and four carts. The public port's limit on memory counts on no more.
  private static final int JOIN_BODY_LIMIT = 64 * 1024;
  private static final int READ_BODY_LIMIT = 1024;

  private record Reading(PublicSales sales) implements Route.Endpoint {
    @Override
    public Future<Reply> answer(Exchange exchange) {
      return sales.answer(exchange);
    }

    @Override
    public Reply finish(RoutingContext http, Reply reply) {
      Reply open = reply.with(Reply.FOR_ANY_ORIGIN);
      return reply.status() == 200 ? open.with("Cache-Control", "public, max-age=1") : open;
    }
  }

  private JoinRoutes() {}

  public static List<Route> all(PassVerifier passes, PublicSales sales) {
    return List.of(
        new Route(
            "joinQueue",
            HttpMethod.POST,
            PATH,
            Permission.PUBLIC,
            Pool.PUBLIC,
            JOIN_BODY_LIMIT,
            new JoinEndpoint(passes, sales)),
        new Route(
            "getPublicSale",
            HttpMethod.GET,
            PATH,
            Permission.PUBLIC,
            Pool.PUBLIC,
            READ_BODY_LIMIT,
            new Reading(sales)));
  }
}
