package dev.stockade.http.route;

import io.vertx.ext.web.MIMEHeader;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/** Reads a request's Accept header. */
public final class Accept {
  private Accept() {}

  /** Whether this is the media type that the client likes best. */
  public static boolean prefers(RoutingContext http, String mediaType) {
    List<MIMEHeader> bestFirst = http.parsedHeaders().accept();
    return !bestFirst.isEmpty()
        && bestFirst.get(0).weight() > 0
        && bestFirst.get(0).value().equalsIgnoreCase(mediaType);
  }
}
