package dev.stockade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.config.BadSetting;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that lead a subcommand to a running service, and the way to call it. */
final class ServiceFlags {
  private static final String DEFAULT_URL = "http://127.0.0.1:8080";
  private static final Pattern URL =
      Pattern.compile("https?://([a-zA-Z0-9.-]+|\\[[0-9a-fA-F:]+])(:(\\d{1,5}))?(/[\\w./-]*)?");

  @Option(
      names = "--url",
      paramLabel = "URL",
      split = ",",
      description = "The service; rush takes several. Default: " + DEFAULT_URL + ".")
  private @Nullable List<String> urls;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "An admin key, if the service has keys.")
  private @Nullable String key;

  private @Nullable HttpClient http;

  /** Each instance's URL, without a slash at its end. */
  List<String> urls() {
    List<String> given = urls == null ? List.of(DEFAULT_URL) : urls;
    if (given.isEmpty() || !given.stream().allMatch(ServiceFlags::isUrl)) {
      throw new BadSetting("--url", "must look like " + DEFAULT_URL);
    }
    return given.stream().map(url -> url.replaceFirst("/+$", "")).toList();
  }

  private static boolean isUrl(String text) {
    Matcher url = URL.matcher(text);
    return url.matches() && (url.group(3) == null || Integer.parseInt(url.group(3)) <= 65_535);
  }

  /** The value of the Authorization header, if there is a key. */
  @Nullable String authorization() {
    if (key != null && !key.matches("[!-~]+")) {
      throw new BadSetting("--key", "must be printable ASCII without spaces");
    }
    return key == null ? null : "Bearer " + key;
  }

  /** A request to the first instance, with the key. */
  HttpRequest.Builder request(String pathAndQuery) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(urls().get(0) + pathAndQuery));
    String authorization = authorization();
    return authorization == null ? request : request.header("Authorization", authorization);
  }

  /** Answers the JSON of a 2xx. Anything else is an exception whose message is for the user. */
  JsonObject send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<InputStream> response = open(request);
    return response.statusCode() == 204 ? new JsonObject() : json(response);
  }

  /** Passes on every page of a listing. Its query must not be empty. */
  void forEachPage(String pathAndQuery, Consumer<JsonObject> visitor)
      throws IOException, InterruptedException {
    for (String uri = pathAndQuery; uri != null; ) {
      JsonObject page = send(request(uri));
      visitor.accept(page);
      String next = page.getString("next");
      uri = next == null ? null : pathAndQuery + "&cursor=" + URLEncoder.encode(next, UTF_8);
    }
  }

  /** Copies an answer in CSV. It throws unless the answer arrived whole. */
  void downloadCsv(String pathAndQuery, OutputStream to) throws IOException, InterruptedException {
    HttpResponse<InputStream> response = open(request(pathAndQuery).header("Accept", "text/csv"));
    if (!hasType(response, "text/csv")) {
      throw notStockade(response);
    }
    try (InputStream body = response.body()) {
      body.transferTo(to);
    }
  }

  private HttpResponse<InputStream> open(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    HttpResponse<InputStream> response;
    try {
      response =
          http()
              .send(
                  request.timeout(Duration.ofMinutes(10)).build(),
                  HttpResponse.BodyHandlers.ofInputStream());
    } catch (IOException e) {
      throw new IOException("No answer from " + urls().get(0) + ": is Stockade running there?", e);
    }
    if (response.statusCode() / 100 != 2) {
      JsonObject problem = json(response);
      throw new IOException(
          problem.getString("detail")
              + " ("
              + response.statusCode()
              + " "
              + problem.getString("code")
              + ")");
    }
    return response;
  }

  private JsonObject json(HttpResponse<InputStream> response) throws IOException {
    try (InputStream body = response.body()) {
      if (!hasType(response, "json")) {
        throw notStockade(response);
      }
      return new JsonObject(new String(body.readAllBytes(), UTF_8));
    }
  }

  private static boolean hasType(HttpResponse<?> response, String type) {
    return response.headers().firstValue("Content-Type").orElse("").contains(type);
  }

  private IOException notStockade(HttpResponse<?> response) {
    return new IOException(
        urls().get(0) + " answered " + response.statusCode() + ", but not as Stockade does");
  }

  /** One for all requests, since an audit makes thousands. */
  private synchronized HttpClient http() {
    if (http == null) {
      http =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(Duration.ofSeconds(5))
              .build();
    }
    return http;
  }
}
