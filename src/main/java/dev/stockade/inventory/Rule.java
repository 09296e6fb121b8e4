package dev.stockade.inventory;

import java.util.List;

/**
 * A rule of a sale. This is its one declaration: requests, answers, flags, the stored format and
 * the sink all follow from it.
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
  CHECKOUT_URL("checkoutUrl", Type.URL, Scope.QUEUE, "Where the waiting page sends a buyer."),
  // Stored digests depend on this order, so a new rule goes last.
  JOIN_CLOSES_AT("joinClosesAt", Type.TIME, Scope.QUEUE, "When nobody joins the queue any more."),
  ENDS_AT("endsAt", Type.TIME, Scope.QUEUE, "When the queue ends, and all who wait are cancelled."),
  PUBLIC_JOIN("publicJoin", Type.FLAG, Scope.QUEUE, "Browsers may join with a signed pass."),
  SHOP_URL("shopUrl", Type.URL, Scope.QUEUE, "The waiting page's way back to the shop."),
  LOGO_URL("logoUrl", Type.URL, Scope.QUEUE, "An https image for the waiting page."),
  ACCENT("accent", Type.TEXT, Scope.QUEUE, "The waiting page's colour, as #rrggbb."),
  MESSAGE("message", Type.TEXT, Scope.QUEUE, "Plain text for those who wait."),
  DELETE_AFTER_SECONDS(
      "deleteAfterSeconds",
      Type.SECONDS,
      Scope.SALE,
      "How long after closing the sale is deleted.");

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

  /** The largest value of a count or of seconds. */
  public long most() {
    return type == Type.COUNT
        ? Limits.STOCK
        : this == DELETE_AFTER_SECONDS ? Limits.KEEP_SECONDS : Limits.HOLD_SECONDS;
  }

  /** Checks the value of a text or a URL. {@code path} names it in the error. */
  public String checked(String path, String text) {
    return switch (this) {
      case LOGO_URL -> Limits.httpsUrl(path, text);
      case ACCENT -> Limits.colour(path, text);
      case MESSAGE -> Limits.text(path, text, Limits.MESSAGE_LENGTH);
      default -> type == Type.URL ? Limits.url(path, text) : Limits.text(path, text);
    };
  }

  public String description() {
    return description;
  }
}
