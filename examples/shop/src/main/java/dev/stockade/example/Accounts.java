package dev.stockade.example;

import java.text.Normalizer;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Signs buyers in, and believes any name. A drop is only as fair as accounts are hard to come by,
 * so a real shop asks for a password, and names a buyer by an account number.
 */
final class Accounts {
  private static final Pattern NAME =
      Pattern.compile("\\P{Cntrl}{1,60}", Pattern.UNICODE_CHARACTER_CLASS);
  // Unicode counts the four Hangul fillers as letters, although they show nothing.
  private static final Pattern VISIBLE =
      Pattern.compile("[\\p{L}\\p{N}&&[^\\x{115F}\\x{1160}\\x{3164}\\x{FFA0}]]");

  private final Passes passes;
  private final Map<String, String> buyerBySession = new ConcurrentHashMap<>();

  Accounts(Passes passes) {
    this.passes = passes;
  }

  /** Answers the storefront's script with a pass. A buyer who loses asks the shop nothing more. */
  Reply signIn(Visit visit) {
    // One name typed on two keyboards must be one buyer.
    String buyer =
        Normalizer.normalize(visit.field("name"), Normalizer.Form.NFC)
            .replaceAll("(?U)\\s+", " ")
            .strip();
    if (!NAME.matcher(buyer).matches() || !VISIBLE.matcher(buyer).find()) {
      return Reply.json(400, Map.of("error", "Please give a name of 1 to 60 characters."));
    }
    String session = UUID.randomUUID().toString();
    buyerBySession.put(session, buyer);
    return Reply.json(200, Map.of("buyer", buyer, "pass", passes.sign(buyer)))
        .with("Set-Cookie", "session=" + session + "; HttpOnly; SameSite=Lax");
  }

  Optional<String> buyerOf(Visit visit) {
    return visit.cookie("session").map(buyerBySession::get);
  }
}
