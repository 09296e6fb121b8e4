package dev.stockade.inventory;

import java.util.List;

/**
 * A rule of a sale. This is its one declaration: requests, answers, flags, the stored format and
 * the sink all follow from it, and the scripts see it under its field's name.
 */
public enum Rule {
  PAUSED("paused", Type.FLAG, Scope.SALE, "Sells nothing until it is resumed."),
  OPENS_AT("opensAt", Type.TIME, Scope.SALE, "When selling begins."),
  CLOSES_AT("closesAt", Type.TIME, Scope.SALE, "When selling ends."),
  LIMIT_PER_BUYER("limitPerBuyer", Type.COUNT, Scope.SALE, "The most units for one buyer."),
  HOLD_SECONDS("holdSeconds", Type.SECONDS, Scope.SALE, "How long a hold lasts; 0 sells at once."),
  MAX_HOLD_SECONDS("maxHoldSeconds", Type.SECONDS, Scope.SALE, "How far a hold can be extended."),
  PRESALE_OPENS_AT("presaleOpensAt", Type.TIME, Scope.SALE, "When the presale begins."),
  LIMIT_COUNTS_REFUNDED(
      "limitCountsRefunded", Type.FLAG, Scope.FIXED, "Refunded units still count towards limits."),
  QUEUE("queue", Type.FLAG, Scope.SALE, "Gives units out in a fair order."),
  TURN_SECONDS("turnSeconds", Type.SECONDS, Scope.QUEUE, "How long a turn's hold lasts."),
  MAX_HELD("maxHeld", Type.COUNT, Scope.QUEUE, "No turn starts while so many units are held."),
  TITLE("title", Type.TEXT, Scope.QUEUE, "The waiting page's title."),
  CHECKOUT_URL("checkoutUrl", Type.URL, Scope.QUEUE, "Where the waiting page sends a buyer.");

  public static final List<Rule> ALL = List.of(values());

  /** A value is a Boolean, an Instant, a Long for a count or seconds, or else a String. */
  public enum Type {
    FLAG,
    TIME,
    COUNT,
    SECONDS,
    TEXT,
    URL
  }

  public enum Scope {
    SALE,
    /** Set when the sale is created, and never changed. */
    FIXED,
    /** Only with a queue. In JSON it is a field of the object {@code queue}. */
    QUEUE
  }

  private final String field;
  private final Type type;
  private final Scope scope;
  private final String description;

  Rule(String field, Type type, Scope scope, String description) {
    this.field = field;
    this.type = type;
    this.scope = scope;
    this.description = description;
  }

  /** Its name in the contract. */
  public String field() {
    return field;
  }

  public Type type() {
    return type;
  }

  public Scope scope() {
    return scope;
  }

  public String description() {
    return description;
  }
}
