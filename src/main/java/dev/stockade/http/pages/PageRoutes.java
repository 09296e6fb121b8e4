package dev.stockade.http.pages;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The console, the API's description and Swagger UI. They hold no data and a browser sends no key
 * when it opens a page, so anyone may have them. Files are served from memory: the stock handler
 * unpacks them to a disk, which a container may not let it write.
 */
public final class PageRoutes {
  private static final Pattern FILE = Pattern.compile("[\\w-]+(/[\\w-]+)*(\\.[\\w-]+)+");
  private static final Map<String, String> TYPES =
      Map.of(
          "html",
          "text/html; charset=utf-8",
          "js",
          "text/javascript; charset=utf-8",
          "css",
          "text/css; charset=utf-8",
          "svg",
          "image/svg+xml",
          "yaml",
          "application/yaml");
  private static final String OWN_FILES_ONLY =
      "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none';"
          + " form-action 'none'; frame-ancestors 'none'";
  // With Trusted Types required and no policy allowed, the browser turns no string into markup.
  private static final String POLICY =
      OWN_FILES_ONLY
          + "; style-src 'self'; img-src 'self'; require-trusted-types-for 'script';"
          + " trusted-types 'none'";
  // Swagger UI styles its elements inline, and draws its icons from data URLs.
  private static final String SWAGGER_POLICY =
      OWN_FILES_ONLY + "; style-src 'self' 'unsafe-inline'; img-src 'self' data:";
  private static final Map<String, Buffer> loaded = new ConcurrentHashMap<>();

  private PageRoutes() {}

  public static List<Route> all() {
    String swagger = "META-INF/resources/webjars/swagger-ui/" + swaggerVersion() + "/";
    return List.of(
        page("openapi", "/openapi.yaml", POLICY, exchange -> "openapi.yaml"),
        page("docs", "/docs", SWAGGER_POLICY, exchange -> "docs/index.html"),
        page(
            "docsFile",
            "/docs/*",
            SWAGGER_POLICY,
            exchange ->
                (file(exchange).startsWith("swagger-ui") ? swagger : "docs/") + file(exchange)),
        page("console", "/console", POLICY, exchange -> "console/index.html"),
        page("consoleFile", "/console/*", POLICY, exchange -> "console/" + file(exchange)));
  }

  private static Route page(
      String operationId, String path, String policy, Function<Exchange, String> resource) {
    return new Route(
        operationId,
        HttpMethod.GET,
        path,
        Permission.NONE,
        Pool.NONE,
        exchange -> {
          String name = resource.apply(exchange);
          String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
          if (type == null) {
            throw noSuchFile();
          }
          return exchange.offLoop(
              () ->
                  Reply.of(200, type, loaded.computeIfAbsent(name, PageRoutes::load))
                      .with("Content-Security-Policy", policy)
                      .with("X-Content-Type-Options", "nosniff")
                      .with("Cache-Control", "no-cache"));
        });
  }

  private static String file(Exchange exchange) {
    String file = requireNonNullElse(exchange.http().pathParam("*"), "");
    if (file.length() > 100 || !FILE.matcher(file).matches()) {
      throw noSuchFile();
    }
    return file;
  }

  private static Buffer load(String name) {
    try (InputStream resource = PageRoutes.class.getResourceAsStream("/" + name)) {
      if (resource == null) {
        throw noSuchFile();
      }
      return Buffer.buffer(resource.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String swaggerVersion() {
    return load("META-INF/maven/org.webjars/swagger-ui/pom.properties")
        .toString()
        .replaceAll("(?s).*\\bversion=(\\S+).*", "$1");
  }

  private static Problem noSuchFile() {
    return new Problem(404, "not-found", "There is no such file.");
  }
}
