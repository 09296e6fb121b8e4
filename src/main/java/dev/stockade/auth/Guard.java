package dev.stockade.auth;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Decides who is asking: by key where keys are set, and otherwise by Host and Origin. */
public final class Guard {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|::1|\\[::1]");
  private static final Pattern LOOPBACK_AUTHORITY = Pattern.compile("(" + LOOPBACK + ")(:\\d+)?");
  private static final String BEARER = "Bearer ";

  private final KeyRing keys;
  private final MessageDigest sha256 = DigestUtils.getSha256Digest();
  private final boolean anyHost;
  private String lastGoodHost = "localhost";

  /** One guard serves one event loop. */
  public Guard(KeyRing keys, boolean anyHost) {
    this.keys = keys;
    this.anyHost = anyHost;
  }

  /** Judged by its spelling alone: a name that merely resolves to loopback may be an attacker's. */
  public static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host).matches();
  }

  /** Answers who is calling. Whether they may is {@link #authorize}'s question. */
  public Caller identify(HttpServerRequest request, Permission needed) {
    if (needed == Permission.PUBLIC) {
      return Caller.STRANGER;
    }
    if (keys.isOpen()) {
      refuseWebPages(request);
      return Caller.ANYBODY;
    }
    String sent = request.getHeader(HttpHeaders.AUTHORIZATION);
    return sent != null && sent.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? keys.holderOf(sent.substring(BEARER.length()).strip(), sha256)
        : Caller.STRANGER;
  }

  /** Throws unless the caller may use a route, or a batch's action, on this sale if it has one. */
  public static void authorize(Caller caller, Permission needed, @Nullable String sale) {
    caller.require(needed, "This");
    if (needed == Permission.METRICS && !caller.prefixes().coversAll()) {
      throw AccessDeniedException.forbidden(
          "The metrics count every sale, so they need a key without prefixes.");
    }
    if (sale != null && needed != Permission.NONE && needed != Permission.IDENTIFY) {
      caller.requireAccessTo(sale);
    }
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
