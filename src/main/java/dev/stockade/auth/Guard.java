package dev.stockade.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.security.MessageDigest;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who is asking: by key where keys are set, and otherwise by Host and Origin. */
public final class Guard {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|::1|\\[::1]");
  private static final Pattern LOOPBACK_AUTHORITY = Pattern.compile("(" + LOOPBACK + ")(:\\d+)?");
  private static final String BEARER = "Bearer ";
  private static final Caller ANYBODY_WHERE_NO_KEYS_ARE_SET = Caller.unnamed(Role.ADMIN);

  private final byte[][] secrets;
  private final List<Caller> callers;
  private final boolean anyHost;
  private String lastGoodHost = "localhost";

  /** One guard serves one event loop. */
  public Guard(List<ApiKey> keys, boolean anyHost) {
    secrets = keys.stream().map(key -> key.secret().getBytes(UTF_8)).toArray(byte[][]::new);
    callers = keys.stream().map(ApiKey::caller).toList();
    this.anyHost = anyHost;
  }

  /** Judged by its spelling alone: a name that merely resolves to loopback may be an attacker's. */
  public static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host).matches();
  }

  /** Answers who is calling, or throws if they lack what a route needs. */
  public Caller check(HttpServerRequest request, Permission needed) {
    if (needed == Permission.TICKET) {
      return Caller.STRANGER;
    }
    if (callers.isEmpty()) {
      refuseWebPages(request);
      return ANYBODY_WHERE_NO_KEYS_ARE_SET;
    }
    Caller caller = callerOf(request.getHeader(HttpHeaders.AUTHORIZATION));
    caller.require(needed, "This");
    return caller;
  }

  // In constant time: isEqual's depends on its first argument alone, and every key is tried.
  private Caller callerOf(@Nullable String authorization) {
    if (authorization == null
        || !authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return Caller.STRANGER;
    }
    byte[] sent = authorization.substring(BEARER.length()).strip().getBytes(UTF_8);
    Caller caller = Caller.STRANGER;
    for (int i = 0; i < secrets.length; i++) {
      if (MessageDigest.isEqual(sent, secrets[i])) {
        caller = callers.get(i);
      }
    }
    return caller;
  }

  /** A page can reach loopback through its visitor's browser, but not with these headers right. */
  private void refuseWebPages(HttpServerRequest request) {
    String host = request.getHeader(HttpHeaders.HOST);
    if (host != null && !anyHost && !host.equals(lastGoodHost)) {
      if (!LOOPBACK_AUTHORITY.matcher(host).matches()) {
        throw AccessDeniedException.forbidden("With no keys set, Host must be a loopback address.");
      }
      lastGoodHost = host;
    }
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw AccessDeniedException.forbidden("With no keys set, Origin must match Host.");
    }
  }
}
