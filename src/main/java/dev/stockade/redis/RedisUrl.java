package dev.stockade.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.redis.connection.Address;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A parsed {@code --redis} value. Neither its errors nor its text show the password. */
public record RedisUrl(
    Kind kind,
    boolean tls,
    List<Address> seeds,
    String masterName,
    int database,
    @Nullable String username,
    @Nullable String password) {

  public enum Kind {
    STANDALONE,
    SENTINEL,
    CLUSTER
  }

  private static final Pattern URL =
      Pattern.compile(
          "redis(?<tls>s)?(?:-(?<kind>sentinel|cluster))?://"
              + "(?:(?<user>[^:]*)(?::(?<password>.*))?@)?(?<hosts>[^/@]+)(?:/(?<path>[^@]*))?");
  private static final Pattern HOST =
      Pattern.compile("(?:\\[(?<v6>[0-9a-fA-F:.]+)]|(?<name>[\\w.-]+))(?::(?<port>\\d{1,5}))?");
  private static final Pattern SENTINEL_PATH = Pattern.compile("([^/\\s]+)(?:/(\\d{0,4}))?");

  /** Throws {@link IllegalArgumentException} with the cause if the text is no such URL. */
  public static RedisUrl parse(String text) {
    Matcher url = URL.matcher(text);
    require(
        url.matches(),
        "must look like redis://host:6379/0, redis-sentinel://h1:26379,h2:26379/name or redis-cluster://h1:6379,h2:6379");
    Kind kind =
        Kind.valueOf(requireNonNullElse(url.group("kind"), "standalone").toUpperCase(Locale.ROOT));
    List<Address> seeds =
        Arrays.stream(url.group("hosts").split(",", -1))
            .map(host -> address(host, kind == Kind.SENTINEL ? 26379 : 6379))
            .distinct()
            .toList();
    require(
        kind != Kind.STANDALONE || seeds.size() == 1,
        "can name several hosts only with redis-sentinel:// or redis-cluster://");

    String masterName = "";
    String database = requireNonNullElse(url.group("path"), "");
    if (kind == Kind.SENTINEL) {
      Matcher path = SENTINEL_PATH.matcher(database);
      require(path.matches(), "must end with the master's name, as in /mymaster");
      masterName = path.group(1);
      database = requireNonNullElse(path.group(2), "");
    }
    require(
        database.matches(kind == Kind.CLUSTER ? "0?" : "\\d{0,4}"),
        "may end only with a database number, which is 0 in a cluster");

    // As redis-cli reads it, a lone word before the @ is the password.
    boolean both = url.group("password") != null;
    return new RedisUrl(
        kind,
        url.group("tls") != null,
        seeds,
        masterName,
        database.isEmpty() ? 0 : Integer.parseInt(database),
        both ? decode(url.group("user")) : null,
        decode(url.group(both ? "password" : "user")));
  }

  /** The same place, with any credentials given here in place of the URL's own. */
  public RedisUrl withCredentials(@Nullable String newUsername, @Nullable String newPassword) {
    return new RedisUrl(
        kind,
        tls,
        seeds,
        masterName,
        database,
        newUsername != null ? newUsername : username,
        newPassword != null ? newPassword : password);
  }

  @Override
  public String toString() {
    return (tls ? "rediss" : "redis")
        + (kind == Kind.STANDALONE ? "" : "-" + kind.name().toLowerCase(Locale.ROOT))
        + seeds.stream().map(Address::toString).collect(Collectors.joining(",", "://", "/"))
        + (kind == Kind.SENTINEL ? masterName : Integer.toString(database));
  }

  private static Address address(String text, int defaultPort) {
    Matcher host = HOST.matcher(text);
    require(host.matches(), "has a host that is not host:port");
    int port = host.group("port") == null ? defaultPort : Integer.parseInt(host.group("port"));
    require(port >= 1 && port <= 65_535, "has a port outside 1 to 65535");
    return new Address(requireNonNullElse(host.group("v6"), host.group("name")), port);
  }

  private static @Nullable String decode(@Nullable String text) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    require(
        !text.matches(".*%(?!\\p{XDigit}{2}).*"),
        "has a % in its credentials that is not written as %25");
    // A plus is a space in forms only.
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
