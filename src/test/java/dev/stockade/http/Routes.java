package dev.stockade.http;

import dev.stockade.config.HttpSettings;
import dev.stockade.config.ServeFlags;
import dev.stockade.http.route.Route;
import java.util.List;

/** The routes of the main port, for tests that must leave none out. */
public final class Routes {
  private Routes() {}

  public static List<Route> all() {
    HttpSettings usual = new ServeFlags().http();
    return HttpVerticle.routes(
        new HttpShared(usual, "", null, null, null, null, null, null, null, null, null), null);
  }
}
