package dev.stockade.json;

import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import java.net.URL;

/** A sale's rules as the contract shows them. */
public final class RulesJson {
  private RulesJson() {}

  public static void write(JsonOutput out, Rules rules) {
    write(out, rules, queue -> {});
  }

  /** {@code ofQueue} adds to the queue's object, if there is one. */
  public static void write(JsonOutput out, Rules rules, JsonOutput.Members ofQueue) {
    for (Rule rule : Rule.ALL) {
      if (rule != Rule.QUEUE && rule.scope() != Rule.Scope.QUEUE) {
        write(out, rules, rule);
      }
    }
    out.text("pausedBy", rules.pausedBy());
    if (!rules.hasQueue()) {
      out.text("queue", null);
      return;
    }
    out.object(
        "queue",
        queue -> {
          Rule.ALL.stream()
              .filter(rule -> rule.scope() == Rule.Scope.QUEUE)
              .forEach(rule -> write(queue, rules, rule));
          ofQueue.write(queue.text("commitment", rules.commitment()));
        });
  }

  private static JsonOutput write(JsonOutput out, Rules rules, Rule rule) {
    return switch (rule.type()) {
      case FLAG -> out.flag(rule.field(), rules.isOn(rule));
      case TIME -> out.time(rule.field(), rules.time(rule));
      case COUNT, SECONDS -> out.optionalNumber(rule.field(), rules.number(rule));
      case TEXT, URL -> out.text(rule.field(), rules.text(rule));
    };
  }
}
