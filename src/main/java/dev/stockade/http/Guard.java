package dev.stockade.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.security.MessageDigest;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who is asking: by key where keys are set, and otherwise by Host and Origin. */
final class Guard {
  static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|::1|\\[::1]");
  private static final Pattern LOOPBACK_AUTHORITY = Pattern.compile("(" + LOOPBACK + ")(:\\d+)?");
  private static final String BEARER = "Bearer ";

  private final List<byte[]> shopKeys;
  private final List<byte[]> adminKeys;
  private final boolean anyHost;
  private String lastGoodHost = "localhost";

  Guard(HttpSettings settings) {
    shopKeys = settings.shopKeys().stream().map(key -> key.getBytes(UTF_8)).toList();
    adminKeys = settings.adminKeys().stream().map(key -> key.getBytes(UTF_8)).toList();
    anyHost = settings.anyHost();
  }

  /** Answers what the caller has, or throws if that is less than a route needs. */
  Access check(HttpServerRequest request, Access needed) {
    if (shopKeys.isEmpty() && adminKeys.isEmpty()) {
      refuseWebPages(request);
      return Access.ADMIN;
    }
    Access had = accessOf(request.getHeader(HttpHeaders.AUTHORIZATION));
    if (had.compareTo(needed) >= 0) {
      return had;
    }
    throw had == Access.ANYONE
        ? new Problem(401, "unauthorized", "Send a valid key as Authorization: Bearer <key>.")
        : new Problem(403, "forbidden", "This needs an admin key.");
  }

  private Access accessOf(@Nullable String authorization) {
    if (authorization == null
        || !authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return Access.ANYONE;
    }
    byte[] key = authorization.substring(BEARER.length()).strip().getBytes(UTF_8);
    boolean shop = isAmong(key, shopKeys);
    boolean admin = isAmong(key, adminKeys);
    return admin ? Access.ADMIN : shop ? Access.SHOP : Access.ANYONE;
  }

  // In constant time: isEqual's depends on its first argument alone, and every key is tried.
  private static boolean isAmong(byte[] key, List<byte[]> keys) {
    boolean found = false;
    for (byte[] known : keys) {
      found |= MessageDigest.isEqual(key, known);
    }
    return found;
  }

  /** A page can reach loopback through its visitor's browser, but not with these headers right. */
  private void refuseWebPages(HttpServerRequest request) {
    String host = request.getHeader(HttpHeaders.HOST);
    if (host != null && !anyHost && !host.equals(lastGoodHost)) {
      if (!LOOPBACK_AUTHORITY.matcher(host).matches()) {
        throw new Problem(403, "forbidden", "With no keys set, Host must be a loopback address.");
      }
      lastGoodHost = host;
    }
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new Problem(403, "forbidden", "With no keys set, Origin must match Host.");
    }
  }
}
