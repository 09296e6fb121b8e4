package dev.stockade.store.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import java.net.URL;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sale's rules. They are stored twice: whole for Java, and as the terms that Lua decides by.
 *
 * <p>Whole, six rules have fixed places, and each other one that is set follows as "name US value
 * RS". Users' text has no control characters, so nothing needs escaping.
 */
public final class RulesCodec {
  private static final char AFTER_NAME = '\u001f';
  private static final char AFTER_VALUE = '\u001e';
  private static final double NEVER = Double.POSITIVE_INFINITY;
  private static final Set<Rule> FIXED =
      EnumSet.of(
          Rule.PAUSED,
          Rule.OPENS_AT,
          Rule.CLOSES_AT,
          Rule.LIMIT_PER_BUYER,
          Rule.HOLD_SECONDS,
          Rule.MAX_HOLD_SECONDS);

  private RulesCodec() {}

  /** {@link Fingerprints} depend on these bytes, so they must not change for rules that exist. */
  public static byte[] encode(Rules rules) {
    Packer out =
        new Packer()
            .flag(rules.paused())
            .real(millis(rules.opensAt(), -NEVER))
            .real(millis(rules.closesAt(), NEVER))
            .limit(rules.limitPerBuyer())
            .number(4, rules.holdSeconds())
            .number(4, rules.maxHoldSeconds());
    for (Rule rule : Rule.ALL) {
      Object value = rules.values().get(rule);
      if (value != null && !FIXED.contains(rule)) {
        out.bare(rule.field() + AFTER_NAME + toText(rule, value) + AFTER_VALUE);
      }
    }
    return out.toBytes();
  }

  /** As lua/lib/format/terms.lua reads them. */
  public static byte[] encodeTerms(Rules rules) {
    Packer out = new Packer();
    Stream.of(Rule.PAUSED, Rule.QUEUE, Rule.PUBLIC_JOIN, Rule.LIMIT_COUNTS_REFUNDED)
        .forEach(flag -> out.flag(rules.isOn(flag)));
    out.real(millis(rules.opensAt(), -NEVER));
    Stream.of(Rule.CLOSES_AT, Rule.PRESALE_OPENS_AT, Rule.JOIN_CLOSES_AT, Rule.ENDS_AT)
        .forEach(time -> out.real(millis(rules.time(time), NEVER)));
    return out.real(
            millis(rules.closesAt(), NEVER) + 1_000 * orNever(rules, Rule.DELETE_AFTER_SECONDS))
        .real(orNever(rules, Rule.LIMIT_PER_BUYER))
        .real(1_000 * orNever(rules, Rule.HOLD_SECONDS))
        .real(1_000 * orNever(rules, Rule.MAX_HOLD_SECONDS))
        .real(1_000 * orNever(rules, Rule.TURN_SECONDS))
        .real(orNever(rules, Rule.MAX_HELD))
        .toBytes();
  }

  public static Rules decode(byte[] bytes, @Nullable String commitment, @Nullable String pausedBy) {
    Unpacker in = new Unpacker(bytes);
    Rules rules =
        new Rules(Map.of(), commitment, pausedBy)
            .with(Rule.PAUSED, in.flag())
            .with(Rule.OPENS_AT, time(in.real()))
            .with(Rule.CLOSES_AT, time(in.real()))
            .with(Rule.LIMIT_PER_BUYER, in.limit())
            .with(Rule.HOLD_SECONDS, in.number(4))
            .with(Rule.MAX_HOLD_SECONDS, in.number(4));
    String others = AFTER_VALUE + new String(in.rest(), UTF_8);
    for (Rule rule : Rule.ALL) {
      int name = others.indexOf(AFTER_VALUE + rule.field() + AFTER_NAME);
      if (name >= 0) {
        int value = name + rule.field().length() + 2;
        rules =
            rules.with(
                rule, fromText(rule, others.substring(value, others.indexOf(AFTER_VALUE, value))));
      }
    }
    return rules;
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

  private static double orNever(Rules rules, Rule rule) {
    Long number = rules.number(rule);
    return number == null ? NEVER : (double) number;
  }

  private static double millis(@Nullable Instant time, double none) {
    return time == null ? none : (double) time.toEpochMilli();
  }

  private static @Nullable Instant time(double millis) {
    return Double.isInfinite(millis) ? null : Instant.ofEpochMilli((long) millis);
  }
}
