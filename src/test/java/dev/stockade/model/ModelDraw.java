package dev.stockade.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.stream.IntStream;

/** One draw of a queue. Its seed and its time are null until it is held. */
final class ModelDraw {
  /** A purchase's part in a draw. */
  record Entry(ModelDraw draw, String buyer, int weight) {
    boolean isPending() {
      return draw.seed == null;
    }

    /** Null until the draw is held. */
    String lot() {
      return isPending()
          ? null
          : IntStream.rangeClosed(1, weight)
              .mapToObj(k -> draw.seed + (k == 1 ? "" : "#" + k) + ":" + buyer)
              .map(text -> hash("SHA-1", text).substring(0, 12))
              .min(Comparator.naturalOrder())
              .orElseThrow();
    }

    /** As the waiting page shows it. */
    JsonObject json() {
      return JsonObject.of("commitment", draw.commitment, "seed", draw.seed, "weight", weight);
    }
  }

  private String commitment;
  private String seed;
  private Instant heldAt;
  private boolean reseeded;

  ModelDraw(String commitment) {
    this.commitment = commitment;
  }

  String commitment() {
    return commitment;
  }

  boolean isHeld() {
    return seed != null;
  }

  /** Whether it still has a secret seed that the service chose by chance. */
  boolean isLeftToChance() {
    return !isHeld() && !reseeded;
  }

  /** Goes on as if the service had announced this seed's commitment. */
  void reseed(String other) {
    commitment = hash("SHA-256", other);
    reseeded = true;
  }

  void hold(ModelFeed feed) {
    seed = feed.nextServed().getString("seed");
    assertThat(seed).as("the seed of a draw that is due").matches("[0-9a-f]{32}");
    assertThat(hash("SHA-256", seed)).as("the seed's hash").isEqualTo(commitment);
    heldAt = feed.now();
    feed.add("queue-drawn", JsonObject.of("seed", seed));
  }

  JsonObject json() {
    return JsonObject.of("seed", seed, "drawnAt", Json.time(heldAt));
  }

  private static String hash(String algorithm, String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
