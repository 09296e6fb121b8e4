package dev.stockade.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;

/**
 * A parsed {@code --postgres} value, read as libpq would. Neither its errors nor its text show the
 * password.
 */
public final class PostgresUrl {
  private static final Pattern SHAPE =
      Pattern.compile(
          "postgres(ql)?://(?<user>[^:@/]+)(:(?<password>[^@/]*))?@(?<hosts>[^@/]+)"
              + "/(?<database>[^@/?]+)(\\?(?<query>.*))?");
  private static final Pattern ADDRESS =
      Pattern.compile("(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(:(?<port>\\d{1,5}))?");
  private static final Pattern PARAMETER = Pattern.compile("(?<name>[\\w.]+)=(?<value>.*)");
  private static final String MALFORMED =
      "must look like postgresql://user:password@host:5432/database?sslmode=require,"
          + " with any punctuation in the password percent-encoded";
  private static final int USUAL_CONNECT_SECONDS = 10;
  private static final int MOST_CONNECT_SECONDS = 3_600;
  // Parameters that the driver has under another name.
  private static final Map<String, PGProperty> RENAMED =
      Map.of(
          "user", PGProperty.USER,
          "password", PGProperty.PASSWORD,
          "dbname", PGProperty.PG_DBNAME,
          "application_name", PGProperty.APPLICATION_NAME,
          "channel_binding", PGProperty.CHANNEL_BINDING);
  // These are for libpq, and the server would refuse them.
  private static final Set<String> IGNORED =
      Set.of(
          "client_encoding",
          "fallback_application_name",
          "keepalives",
          "keepalives_count",
          "keepalives_idle",
          "keepalives_interval",
          "load_balance_hosts",
          "sslcompression",
          "sslsni");
  // To ignore one of these would be to connect less safely than was asked, or as somebody else.
  private static final Set<String> UNSUPPORTED =
      Set.of(
          "gssencmode",
          "host",
          "hostaddr",
          "port",
          "passfile",
          "require_auth",
          "requirepeer",
          "service",
          "sslcertmode",
          "sslcrl",
          "sslcrldir",
          "sslpassword");

  private final List<String> addresses;
  private final SessionTarget target;
  private final int connectSeconds;
  private final Properties driver = new Properties();

  private PostgresUrl(List<String> addresses, Map<String, String> parameters) {
    this.addresses = addresses;
    target = SessionTarget.of(requireNonNullElse(parameters.remove("target_session_attrs"), "any"));
    connectSeconds = connectSeconds(parameters.remove("connect_timeout"));
    PostgresTls.configure(parameters, driver);
    RENAMED.forEach((name, property) -> property.set(driver, parameters.remove(name)));
    PGProperty.OPTIONS.set(driver, serverSettings(parameters));
  }

  /** Throws {@link IllegalArgumentException} with the cause if the text is no such URL. */
  public static PostgresUrl parse(String text) {
    Matcher url = matching(SHAPE, text);
    Map<String, String> parameters = new LinkedHashMap<>();
    parameters.put("application_name", "stockade");
    parameters.put("user", decode(url.group("user")));
    parameters.put("password", decode(requireNonNullElse(url.group("password"), "")));
    parameters.put("dbname", decode(url.group("database")));
    for (String parameter : requireNonNullElse(url.group("query"), "").split("&", -1)) {
      if (!parameter.isEmpty()) {
        Matcher parts = matching(PARAMETER, parameter);
        parameters.put(parts.group("name").toLowerCase(Locale.ROOT), decode(parts.group("value")));
      }
    }
    return new PostgresUrl(
        Stream.of(url.group("hosts").split(",", -1)).map(PostgresUrl::address).toList(),
        parameters);
  }

  /** As {@link #parse}, for a program that must write. */
  public static PostgresUrl parseWritable(String text) {
    PostgresUrl url = parse(text);
    if (url.target == SessionTarget.READ_ONLY || url.target == SessionTarget.STANDBY) {
      throw new IllegalArgumentException(
          "has a target_session_attrs that allows no server which a sink could write to");
    }
    return url;
  }

  /** Each server's host and port, in the order in which to try them. */
  List<String> addresses() {
    return addresses;
  }

  SessionTarget target() {
    return target;
  }

  /** For each server. */
  int connectSeconds() {
    return connectSeconds;
  }

  /** What the URL asks of the driver. */
  Properties properties() {
    return new Properties(driver);
  }

  @Override
  public String toString() {
    return "postgresql://%s@%s/%s"
        .formatted(
            PGProperty.USER.getOrDefault(driver),
            String.join(",", addresses),
            PGProperty.PG_DBNAME.getOrDefault(driver));
  }

  private static Matcher matching(Pattern pattern, String text) {
    Matcher match = pattern.matcher(text);
    if (!match.matches()) {
      throw new IllegalArgumentException(MALFORMED);
    }
    return match;
  }

  private static String address(String text) {
    Matcher address = matching(ADDRESS, text);
    int port = Integer.parseInt(requireNonNullElse(address.group("port"), "5432"));
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("has a port that is not from 1 to 65535");
    }
    return address.group("host") + ":" + port;
  }

  @SuppressWarnings("UnusedException") // Its message quotes the text.
  private static String decode(String text) {
    try {
      // The decoder would read a plus as a space.
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(MALFORMED);
    }
  }

  private static int connectSeconds(@Nullable String seconds) {
    if (seconds == null) {
      return USUAL_CONNECT_SECONDS;
    }
    if (!seconds.matches("-?\\d{1,9}")) {
      throw new IllegalArgumentException("has a connect_timeout that is not a number of seconds");
    }
    int asked = Integer.parseInt(seconds);
    return asked <= 0 ? MOST_CONNECT_SECONDS : Math.min(asked, MOST_CONNECT_SECONDS);
  }

  /** The remaining parameters, in the form of libpq's {@code options}. */
  private static @Nullable String serverSettings(Map<String, String> parameters) {
    parameters.keySet().removeAll(IGNORED);
    parameters.remove("gssencmode", "disable");
    parameters.remove("gssencmode", "prefer");
    List<String> options = new ArrayList<>();
    parameters.forEach(
        (name, value) -> {
          if (UNSUPPORTED.contains(name)) {
            throw new IllegalArgumentException("has " + name + ", which Stockade does not support");
          }
          options.add(
              name.equals("options")
                  ? value
                  : "-c " + name + "=" + value.replaceAll("[\\\\\\s]", "\\\\$0"));
        });
    return options.isEmpty() ? null : String.join(" ", options);
  }
}
