package dev.stockade.sink;

import static java.util.stream.Collectors.joining;

import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A parsed {@code --postgres} value, read as libpq would. Neither its errors nor its text show the
 * password.
 */
public final class PostgresUrl {
  // The driver would make up a missing user or database, and takes only one host.
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?<user>postgres(ql)?://[^@/]+@)(?<hosts>[^@/,]+(,[^@/,]+)*+)(?<rest>/[^@/?]+(\\?.*)?)");
  private static final String MALFORMED =
      "must look like postgresql://user:password@host:5432/database?sslmode=require,"
          + " with any punctuation in the password percent-encoded";
  private static final Duration USUAL_CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration LONGEST_CONNECT_TIMEOUT = Duration.ofHours(1);
  // The driver would send libpq's own parameters to the server, which refuses them.
  private static final Set<String> IGNORED =
      Set.of(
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
          "passfile",
          "require_auth",
          "requirepeer",
          "service",
          "sslcertmode",
          "sslcrl",
          "sslcrldir",
          "sslpassword");

  private final List<PgConnectOptions> servers;
  private final SessionTarget target;
  private final Duration connectTimeout;

  private PostgresUrl(
      List<PgConnectOptions> servers, SessionTarget target, Duration connectTimeout) {
    this.servers = servers;
    this.target = target;
    this.connectTimeout = connectTimeout;
  }

  /** Throws {@link IllegalArgumentException} with the cause if the text is no such URL. */
  public static PostgresUrl parse(String text) {
    Matcher url = SHAPE.matcher(text);
    if (!url.matches()) {
      throw new IllegalArgumentException(MALFORMED);
    }
    List<PgConnectOptions> servers =
        Arrays.stream(url.group("hosts").split(",", -1))
            .map(host -> driverOptions(url.group("user") + host + url.group("rest")))
            .toList();
    Map<String, String> parameters = servers.get(0).getProperties();
    SessionTarget target = SessionTarget.of(parameters.getOrDefault("target_session_attrs", "any"));
    Duration connectTimeout = connectTimeout(parameters.get("connect_timeout"));
    for (PgConnectOptions server : servers) {
      PostgresTls.configure(server, text.matches("(?i).*[?&]sslmode=.*"));
      keepServerSettings(server.getProperties());
    }
    return new PostgresUrl(servers, target, connectTimeout);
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

  /** In the order in which to try them. */
  List<PgConnectOptions> servers() {
    return servers.stream().map(PgConnectOptions::new).toList();
  }

  SessionTarget target() {
    return target;
  }

  /** For each server. */
  Duration connectTimeout() {
    return connectTimeout;
  }

  static String addressOf(PgConnectOptions server) {
    return server.getHost() + ":" + server.getPort();
  }

  @Override
  public String toString() {
    return "postgresql://%s@%s/%s"
        .formatted(
            servers.get(0).getUser(),
            servers.stream().map(PostgresUrl::addressOf).collect(joining(",")),
            servers.get(0).getDatabase());
  }

  @SuppressWarnings("UnusedException") // The driver's exception quotes the URL.
  private static PgConnectOptions driverOptions(String text) {
    try {
      // The driver would read a plus as a space.
      return PgConnectOptions.fromUri(text.replace("+", "%2B"));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(MALFORMED);
    }
  }

  private static Duration connectTimeout(@Nullable String seconds) {
    if (seconds == null) {
      return USUAL_CONNECT_TIMEOUT;
    }
    if (!seconds.matches("-?\\d{1,9}")) {
      throw new IllegalArgumentException("has a connect_timeout that is not a number of seconds");
    }
    long asked = Long.parseLong(seconds);
    return asked <= 0 || asked > LONGEST_CONNECT_TIMEOUT.toSeconds()
        ? LONGEST_CONNECT_TIMEOUT
        : Duration.ofSeconds(asked);
  }

  private static void keepServerSettings(Map<String, String> parameters) {
    parameters.keySet().removeAll(IGNORED);
    parameters.remove("connect_timeout");
    parameters.remove("target_session_attrs");
    parameters.remove("gssencmode", "disable");
    parameters.remove("gssencmode", "prefer");
    for (String name : parameters.keySet()) {
      if (UNSUPPORTED.contains(name)) {
        throw new IllegalArgumentException("has " + name + ", which Stockade does not support");
      }
    }
    // The driver's own addition. PgBouncer refuses it, and no column holds a float.
    parameters.remove("extra_float_digits");
    parameters.remove("application_name", "vertx-pg-client");
    parameters.putIfAbsent("application_name", "stockade");
  }
}
