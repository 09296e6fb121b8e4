package dev.stockade.lock;

import dev.stockade.fault.UnavailableException;

/** A lock's present grant, and how much longer it is sure to last. */
public record Grant(long fence, long validMillis) {
  Grant requireValid() {
    if (validMillis == 0) {
      throw new UnavailableException("The lock ran out before Redis had confirmed it.");
    }
    return this;
  }
}
