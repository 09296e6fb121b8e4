package dev.stockade.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/** The keys that are valid now. Any thread may use it. */
public final class KeyRing {
  // Decided once, so that no later change of the keys can open the service.
  private final boolean open;
  // By the secret's hash, so the time that a look-up takes tells nothing about any secret.
  private volatile Map<ByteBuffer, Caller> callers;

  /** With no keys, the service is open to anybody. */
  public KeyRing(List<ApiKey> keys) {
    open = keys.isEmpty();
    callers = byHash(keys);
  }

  public boolean isOpen() {
    return open;
  }

  void replace(List<ApiKey> keys) {
    callers = byHash(keys);
  }

  Caller holderOf(String secret, MessageDigest sha256) {
    return callers.getOrDefault(hash(secret, sha256), Caller.STRANGER);
  }

  private static Map<ByteBuffer, Caller> byHash(List<ApiKey> keys) {
    MessageDigest sha256 = DigestUtils.getSha256Digest();
    Map<ByteBuffer, Caller> byHash = new HashMap<>();
    keys.forEach(key -> byHash.put(hash(key.secret(), sha256), key.caller()));
    return byHash;
  }

  private static ByteBuffer hash(String secret, MessageDigest sha256) {
    return ByteBuffer.wrap(sha256.digest(secret.getBytes(UTF_8)));
  }
}
