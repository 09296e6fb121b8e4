package dev.stockade.fairness;

/** Ends the replay at the event under way. */
final class Unfair extends RuntimeException {
  Unfair(String reason) {
    super(reason, null, false, false);
  }
}
