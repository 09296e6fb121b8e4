package dev.stockade.http.sale;

import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import dev.stockade.json.Fields;
import java.net.URL;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a sale's rules, from a body in which a queue is an object or from a flat query. */
final class RuleRequests {
  static final List<String> PARAMETERS = fieldsOf(Rule.ALL.stream());
  private static final List<Rule> OF_QUEUE =
      Rule.ALL.stream().filter(rule -> rule.scope() == Rule.Scope.QUEUE).toList();
  private static final List<Rule> OF_SALE =
      Rule.ALL.stream().filter(rule -> !OF_QUEUE.contains(rule)).toList();
  static final List<String> MEMBERS = fieldsOf(OF_SALE.stream());

  private RuleRequests() {}

  /** Rules that are absent or null keep their defaults. */
  static Rules fromBody(Fields body) {
    Rules rules =
        read(Rules.DEFAULTS, body, OF_SALE.stream().filter(rule -> rule != Rule.QUEUE).toList());
    return body.has("queue") ? read(rules.with(Rule.QUEUE, true), queue(body), OF_QUEUE) : rules;
  }

  static Rules fromQuery(Fields query) {
    Rules rules = read(Rules.DEFAULTS, query, Rule.ALL);
    for (Rule rule : OF_QUEUE) {
      if (query.has(rule.field()) && !rules.hasQueue()) {
        throw query.invalid(rule.field(), "goes only with queue");
      }
    }
    return rules;
  }

  /** The rules that a PATCH is about. Removing the queue takes all of its own along. */
  static Set<Rule> named(Fields body) {
    Set<Rule> named = EnumSet.noneOf(Rule.class);
    for (Rule rule : OF_SALE) {
      if (body.names(rule.field())) {
        if (rule.scope() == Rule.Scope.FIXED) {
          throw body.invalid(rule.field(), "is fixed when the sale is created");
        }
        named.add(rule);
      }
    }
    if (body.names("queue")) {
      OF_QUEUE.stream()
          .filter(rule -> !body.has("queue") || queue(body).names(rule.field()))
          .forEach(named::add);
    }
    return named;
  }

  private static Fields queue(Fields body) {
    return body.object("queue").only(fieldsOf(OF_QUEUE.stream()));
  }

  private static Rules read(Rules base, Fields fields, List<Rule> some) {
    Rules rules = base;
    for (Rule rule : some) {
      if (fields.has(rule.field())) {
        rules = rules.with(rule, value(rule, fields));
      }
    }
    return rules;
  }

  private static @Nullable Object value(Rule rule, Fields fields) {
    String name = rule.field();
    return switch (rule.type()) {
      case FLAG -> fields.flag(name);
      case TIME -> fields.optionalTime(name);
      case COUNT -> fields.number(name, 1, rule.most());
      case SECONDS -> fields.number(name, 0, rule.most());
      case TEXT, URL -> fields.text(name, rule::checked);
    };
  }

  private static List<String> fieldsOf(Stream<Rule> rules) {
    return rules.map(Rule::field).toList();
  }
}
