package dev.stockade.inventory;

import java.util.Locale;

/** Why a purchase was cancelled. */
public enum Cause {
  /** By its ticket. */
  LEFT,
  /** By its token. */
  SHOP,
  /** By force. */
  STAFF,
  BLOCKED,
  QUEUE_ENDED;

  private final String word = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** The contract's word for it. */
  public String word() {
    return word;
  }
}
