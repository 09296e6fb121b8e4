package dev.stockade.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLDecoder;
import java.util.Base64;

/**
 * A parsed {@code --to} value. Its text and its errors show only the scheme, host and port, since
 * endpoints keep secrets in the path and the query too.
 */
public final class EndpointUrl {
  private static final String MALFORMED =
      "must look like https://shop.example/webhooks, with any punctuation in a password"
          + " percent-encoded";

  // Not a URI, which has no host where its name has an underscore, as a container's may.
  private final URL url;

  private EndpointUrl(URL url) {
    this.url = url;
  }

  /** Throws {@link IllegalArgumentException} with the cause if the text is no such URL. */
  @SuppressWarnings("UnusedException") // The JDK's exception quotes the URL.
  public static EndpointUrl parse(String text) {
    URL url;
    try {
      url = URI.create(URI.create(text).toASCIIString()).toURL();
    } catch (IllegalArgumentException | MalformedURLException e) {
      throw new IllegalArgumentException(MALFORMED);
    }
    if (!url.getProtocol().matches("https?") || url.getHost().isEmpty()) {
      throw new IllegalArgumentException(MALFORMED);
    }
    if (url.getPort() == 0 || url.getPort() > 65_535) {
      throw new IllegalArgumentException("has a port that cannot exist");
    }
    return new EndpointUrl(url);
  }

  /** A user and a password become Basic authentication. */
  RequestOptions newPost() {
    RequestOptions post =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setSsl(url.getProtocol().equals("https"))
            .setHost(url.getHost())
            .setPort(url.getPort() > 0 ? url.getPort() : url.getDefaultPort())
            .setURI(url.getPath().isEmpty() ? "/" + url.getFile() : url.getFile())
            .setFollowRedirects(false);
    String user = url.getUserInfo();
    if (user != null) {
      String pair = user.contains(":") ? user : user + ":";
      // The decoder would read a plus as a space.
      byte[] credentials = URLDecoder.decode(pair.replace("+", "%2B"), UTF_8).getBytes(UTF_8);
      post.putHeader(
          HttpHeaders.AUTHORIZATION, "Basic " + Base64.getEncoder().encodeToString(credentials));
    }
    return post;
  }

  /** What tells one endpoint from another. A new password does not. It may hold secrets. */
  String identity() {
    RequestOptions post = newPost();
    String user = url.getUserInfo() == null ? "" : url.getUserInfo().replaceFirst(":.*", "");
    return String.join(
        " ", url.getProtocol(), user, post.getHost(), post.getPort().toString(), post.getURI());
  }

  @Override
  public String toString() {
    String port = url.getPort() > 0 ? ":" + url.getPort() : "";
    return url.getProtocol() + "://" + url.getHost() + port;
  }
}
