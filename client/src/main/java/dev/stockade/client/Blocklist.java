package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Buyers and identities to block or unblock in one sale, up to 1,000 of each. */
public final class Blocklist {
  final ObjectNode json = Json.object();

  public Blocklist buyer(String buyer) {
    json.withArray("buyers").add(buyer);
    return this;
  }

  public Blocklist identity(String identity) {
    json.withArray("identities").add(identity);
    return this;
  }

  /** It is stored with the purchases that the block cancels. */
  public Blocklist reason(String reason) {
    json.put("reason", reason);
    return this;
  }
}
