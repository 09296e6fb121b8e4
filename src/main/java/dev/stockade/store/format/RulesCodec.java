package dev.stockade.store.format;

import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A sale's rules: the six of format 1 in fixed places, and every other as a field under its name.
 */
public final class RulesCodec {
  private static final Set<Rule> FIXED =
      EnumSet.of(
          Rule.PAUSED,
          Rule.OPENS_AT,
          Rule.CLOSES_AT,
          Rule.LIMIT_PER_BUYER,
          Rule.HOLD_SECONDS,
          Rule.MAX_HOLD_SECONDS);

  private RulesCodec() {}

  /** The script adds a queue's commitment, since only it knows whether the queue is new. */
  public static byte[] encode(Rules rules) {
    NamedFields fields = new NamedFields();
    for (Rule rule : Rule.ALL) {
      Object value = rules.values().get(rule);
      if (value != null && !FIXED.contains(rule)) {
        fields.text(rule.field(), toText(rule, value));
      }
    }
    return new Packer()
        .number(1, rules.paused() ? 1 : 0)
        .real(bound(rules.opensAt(), Double.NEGATIVE_INFINITY))
        .real(bound(rules.closesAt(), Double.POSITIVE_INFINITY))
        .limit(rules.limitPerBuyer())
        .number(4, rules.holdSeconds())
        .number(4, rules.maxHoldSeconds())
        .fields(fields)
        .toBytes();
  }

  public static Rules decode(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    return withFields(fixedPart(in), in.fields());
  }

  static Rules fixedPart(Unpacker in) {
    return Rules.DEFAULTS
        .with(Rule.PAUSED, in.flag())
        .with(Rule.OPENS_AT, bound(in.real()))
        .with(Rule.CLOSES_AT, bound(in.real()))
        .with(Rule.LIMIT_PER_BUYER, in.limit())
        .with(Rule.HOLD_SECONDS, in.number(4))
        .with(Rule.MAX_HOLD_SECONDS, in.number(4));
  }

  static Rules withFields(Rules fixedPart, Map<String, String> fields) {
    Rules rules = fixedPart;
    for (Rule rule : Rule.ALL) {
      String text = fields.get(rule.field());
      if (text != null) {
        rules = rules.with(rule, fromText(rule, text));
      }
    }
    return new Rules(rules.values(), fields.get("commitment"));
  }

  private static String toText(Rule rule, Object value) {
    return switch (rule.type()) {
      case FLAG -> "1";
      case TIME -> Long.toString(((Instant) value).toEpochMilli());
      case COUNT, SECONDS, TEXT, URL -> value.toString();
    };
  }

  private static Object fromText(Rule rule, String text) {
    return switch (rule.type()) {
      case FLAG -> true;
      case TIME -> Instant.ofEpochMilli(Long.parseLong(text));
      case COUNT, SECONDS -> Long.valueOf(text);
      case TEXT, URL -> text;
    };
  }

  private static double bound(@Nullable Instant time, double none) {
    return time == null ? none : (double) time.toEpochMilli();
  }

  private static @Nullable Instant bound(double millis) {
    return Double.isInfinite(millis) ? null : Instant.ofEpochMilli((long) millis);
  }
}
