package dev.stockade.http.route;

import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.MIMEHeader;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that has been matched to a route. */
public interface Incoming {
  HttpServerRequest request();

  /** Null if the route's path has no parameter of this name. */
  @Nullable String pathParam(String name);

  /** The router's reading of its path and headers, which an express route must do without. */
  RoutingContext routed();

  default HttpServerResponse response() {
    return request().response();
  }

  /** Whether this media type is the one that Accept likes best. */
  default boolean prefers(String mediaType) {
    List<MIMEHeader> bestFirst = routed().parsedHeaders().accept();
    return !bestFirst.isEmpty()
        && bestFirst.get(0).weight() > 0
        && bestFirst.get(0).value().equalsIgnoreCase(mediaType);
  }

  /** One that the router matched. */
  record Routed(RoutingContext routed) implements Incoming {
    @Override
    public HttpServerRequest request() {
      return routed.request();
    }

    @Override
    public @Nullable String pathParam(String name) {
      return routed.pathParam(name);
    }
  }
}
