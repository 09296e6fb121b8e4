package dev.stockade.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Locale;

/**
 * A parsed {@code --to} value. Its text and its errors show only the scheme, host and port, since
 * endpoints keep secrets in the path and the query too.
 */
public final class EndpointUrl {
  private static final String MALFORMED =
      "must look like https://shop.example/webhooks, with any punctuation in a password"
          + " percent-encoded";

  private final URI url;

  private EndpointUrl(URI url) {
    this.url = url;
  }

  /** Throws {@link IllegalArgumentException} with the cause if the text is no such URL. */
  @SuppressWarnings("UnusedException") // The JDK's exception quotes the URL.
  public static EndpointUrl parse(String text) {
    URI url;
    try {
      url = URI.create(new URI(text).toASCIIString());
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(MALFORMED);
    }
    if (!String.valueOf(url.getScheme()).matches("(?i)https?") || url.getHost() == null) {
      throw new IllegalArgumentException(MALFORMED);
    }
    if (url.getPort() == 0 || url.getPort() > 65_535) {
      throw new IllegalArgumentException("has a port that cannot exist");
    }
    return new EndpointUrl(url);
  }

  /** A user and a password become Basic authentication. */
  RequestOptions newPost() {
    boolean tls = url.getScheme().equalsIgnoreCase("https");
    String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    RequestOptions post =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setSsl(tls)
            .setHost(url.getHost())
            .setPort(url.getPort() > 0 ? url.getPort() : tls ? 443 : 80)
            .setURI(url.getRawQuery() == null ? path : path + "?" + url.getRawQuery())
            .setFollowRedirects(false);
    String user = url.getUserInfo();
    if (user != null) {
      byte[] credentials = (user.contains(":") ? user : user + ":").getBytes(UTF_8);
      post.putHeader(
          HttpHeaders.AUTHORIZATION, "Basic " + Base64.getEncoder().encodeToString(credentials));
    }
    return post;
  }

  @Override
  public String toString() {
    String port = url.getPort() > 0 ? ":" + url.getPort() : "";
    return url.getScheme().toLowerCase(Locale.ROOT) + "://" + url.getHost() + port;
  }
}
