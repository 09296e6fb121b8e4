package dev.stockade.http;

import dev.stockade.http.route.Incoming;
import dev.stockade.http.route.Route;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes a rush's requests past the router, which would try a regular expression for each route
 * before theirs. It matches only a URL with nothing to decode or normalise, and leaves any other to
 * the router. It belongs to one event loop.
 */
final class ExpressLane implements Handler<HttpServerRequest> {
  private static final Pattern PARAMETER = Pattern.compile(":(\\w+)");

  /** A path is {@code literals[0]}, a value for {@code names[0]}, {@code literals[1]} and so on. */
  private record Template(
      HttpMethod method, List<String> literals, List<String> names, Handler<Incoming> handler) {}

  private final List<Template> templates = new ArrayList<>();
  private final Handler<HttpServerRequest> router;
  private String lastGoodHost = "localhost";

  ExpressLane(Handler<HttpServerRequest> router) {
    this.router = router;
  }

  void add(Route route, Handler<Incoming> handler) {
    templates.add(
        new Template(
            route.method(),
            List.of(PARAMETER.split(route.path(), -1)),
            PARAMETER.matcher(route.path()).results().map(found -> found.group(1)).toList(),
            handler));
  }

  @Override
  public void handle(HttpServerRequest request) {
    for (Template template : templates) {
      String[] values =
          template.method.equals(request.method()) ? match(template, request.uri()) : null;
      if (values != null && hasGoodHost(request)) {
        template.handler.handle(new Match(request, template.names, values));
        return;
      }
    }
    router.handle(request);
  }

  private static String @Nullable [] match(Template template, String uri) {
    String[] values = new String[template.names.size()];
    int at = 0;
    for (int i = 0; i < values.length; i++) {
      String before = template.literals.get(i);
      int start = at + before.length();
      if (!uri.startsWith(before, at) || uri.startsWith(".", start)) {
        return null;
      }
      at = endOfPlainText(uri, start);
      if (at == start) {
        return null;
      }
      values[i] = uri.substring(start, at);
    }
    String last = template.literals.get(values.length);
    return at + last.length() == uri.length() && uri.endsWith(last) ? values : null;
  }

  private static int endOfPlainText(String uri, int start) {
    int end = start;
    while (end < uri.length() && isPlain(uri.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isPlain(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '-'
        || c == '_'
        || c == '.';
  }

  // The router refuses a request whose Host is missing or malformed.
  private boolean hasGoodHost(HttpServerRequest request) {
    String host = request.getHeader(HttpHeaders.HOST);
    if (lastGoodHost.equals(host)) {
      return true;
    }
    if (host == null || HostAndPort.parseAuthority(host, -1) == null) {
      return false;
    }
    lastGoodHost = host;
    return true;
  }

  private static final class Match implements Incoming {
    private final HttpServerRequest request;
    private final List<String> names;
    private final String[] values;

    Match(HttpServerRequest request, List<String> names, String[] values) {
      this.request = request;
      this.names = names;
      this.values = values;
    }

    @Override
    public HttpServerRequest request() {
      return request;
    }

    @Override
    public @Nullable String pathParam(String name) {
      int index = names.indexOf(name);
      return index < 0 ? null : values[index];
    }

    @Override
    public RoutingContext routed() {
      throw new IllegalStateException("An express route has not been through the router");
    }
  }
}
