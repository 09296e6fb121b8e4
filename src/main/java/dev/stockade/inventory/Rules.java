package dev.stockade.inventory;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When and how a sale lets buyers take its units.
 *
 * @param values the rules that are set; the others have their defaults
 * @param commitment to the seed of its queue, once that is stored
 * @param pausedBy {@code data-loss} if Stockade paused the sale by itself, and else null
 */
public record Rules(
    Map<Rule, Object> values, @Nullable String commitment, @Nullable String pausedBy) {
  public static final Rules DEFAULTS = new Rules(Map.of(), null, null);
  private static final long DEFAULT_HOLD_SECONDS = 600;

  /** Null or false takes a rule back to its default. */
  public Rules with(Rule rule, @Nullable Object value) {
    Map<Rule, Object> changed = new EnumMap<>(Rule.class);
    changed.putAll(values);
    changed.compute(rule, (same, old) -> Boolean.FALSE.equals(value) ? null : value);
    return new Rules(Collections.unmodifiableMap(changed), commitment, pausedBy);
  }

  /** The value in force. Null means no bound. */
  public @Nullable Object valueOf(Rule rule) {
    Object value = values.get(rule);
    if (value != null) {
      return value;
    }
    return switch (rule) {
      case HOLD_SECONDS -> DEFAULT_HOLD_SECONDS;
      case MAX_HOLD_SECONDS -> Math.min(3 * holdSeconds(), Limits.HOLD_SECONDS);
      case TURN_SECONDS -> holdSeconds();
      default -> rule.type() == Rule.Type.FLAG ? false : null;
    };
  }

  public boolean isOn(Rule flag) {
    return values.containsKey(flag);
  }

  public @Nullable Instant time(Rule rule) {
    return (Instant) valueOf(rule);
  }

  public @Nullable Long number(Rule rule) {
    return (Long) valueOf(rule);
  }

  public @Nullable String text(Rule rule) {
    return (String) valueOf(rule);
  }

  public boolean paused() {
    return isOn(Rule.PAUSED);
  }

  public @Nullable Instant opensAt() {
    return time(Rule.OPENS_AT);
  }

  public @Nullable Instant closesAt() {
    return time(Rule.CLOSES_AT);
  }

  public @Nullable Long limitPerBuyer() {
    return number(Rule.LIMIT_PER_BUYER);
  }

  public long holdSeconds() {
    return requireNonNull(number(Rule.HOLD_SECONDS));
  }

  public long maxHoldSeconds() {
    return requireNonNull(number(Rule.MAX_HOLD_SECONDS));
  }

  public long turnSeconds() {
    return requireNonNull(number(Rule.TURN_SECONDS));
  }

  public boolean hasQueue() {
    return isOn(Rule.QUEUE);
  }

  public Sale.State stateAt(Instant now) {
    Instant opensAt = opensAt();
    Instant closesAt = closesAt();
    if (closesAt != null && !now.isBefore(closesAt)) {
      return Sale.State.CLOSED;
    }
    if (paused()) {
      return Sale.State.PAUSED;
    }
    return opensAt != null && now.isBefore(opensAt) ? Sale.State.SCHEDULED : Sale.State.OPEN;
  }

  /** These rules, with the {@code named} ones as they are in {@code wanted}. */
  public Rules changed(Set<Rule> named, Rules wanted) {
    Rules rules = this;
    for (Rule rule : named) {
      rules = rules.with(rule, wanted.values.get(rule));
    }
    return rules;
  }

  /** Refuses a new sale's rules if they contradict each other. */
  void check() {
    InvalidInputException contradiction = contradiction(DEFAULTS, Instant.MIN);
    if (contradiction != null) {
      throw contradiction;
    }
  }

  /**
   * Why these rules cannot take the place of others at a time, or null if they can. A contradiction
   * can end when {@code closesAt} or {@code opensAt} passes, and at no other time.
   */
  public @Nullable InvalidInputException contradiction(Rules before, Instant now) {
    for (Rule hold : List.of(Rule.HOLD_SECONDS, Rule.TURN_SECONDS)) {
      if (maxHoldSeconds() < requireNonNull(number(hold))) {
        return new InvalidInputException(
            "maxHoldSeconds",
            "(%d) must not be below %s (%d)"
                .formatted(maxHoldSeconds(), hold.field(), number(hold)));
      }
    }
    if (isOn(Rule.PUBLIC_JOIN) && limitPerBuyer() == null) {
      return new InvalidInputException(
          "queue.publicJoin", "needs the sale to have a limitPerBuyer");
    }
    Instant opensAt = opensAt();
    Instant closesAt = closesAt();
    // Closing a sale that never opened is fine. Scheduling one that can never open is a slip.
    if (opensAt != null
        && closesAt != null
        && !closesAt.isAfter(opensAt)
        && closesAt.isAfter(now)) {
      return new InvalidInputException(
          "closesAt",
          "must be after opensAt" + (now.equals(Instant.MIN) ? "" : ", or in the past"));
    }
    // Likewise opening a sale early, which leaves its presale behind.
    Instant presale = time(Rule.PRESALE_OPENS_AT);
    boolean isOpen = opensAt == null || !opensAt.isAfter(now);
    if (presale != null
        && (opensAt == null || !presale.isBefore(opensAt))
        && !(isOpen && presale.equals(before.time(Rule.PRESALE_OPENS_AT)))) {
      return new InvalidInputException("presaleOpensAt", "must be before opensAt");
    }
    return null;
  }
}
