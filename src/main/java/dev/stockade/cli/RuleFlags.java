package dev.stockade.cli;

import dev.stockade.inventory.Rule;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/**
 * A flag for each rule of a sale: {@code opensAt} is {@code --opens-at}. The service checks them.
 */
final class RuleFlags {
  private final Map<Rule, OptionSpec> options = new EnumMap<>(Rule.class);

  @Spec
  void declareIn(CommandSpec command) {
    for (Rule rule : Rule.ALL) {
      OptionSpec option = optionFor(rule).build();
      options.put(rule, option);
      command.addOption(option);
    }
  }

  Map<Rule, Object> given() {
    Map<Rule, Object> given = new EnumMap<>(Rule.class);
    options.forEach(
        (rule, option) -> {
          Object value = option.getValue();
          if (value != null) {
            given.put(rule, value);
          }
        });
    return given;
  }

  private static OptionSpec.Builder optionFor(Rule rule) {
    String flag = "--" + rule.field().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    OptionSpec.Builder option = OptionSpec.builder(flag).description(rule.description());
    return switch (rule.type()) {
      case FLAG -> option.type(Boolean.class);
      case COUNT -> option.type(Long.class).paramLabel("UNITS");
      case SECONDS -> option.type(Long.class).paramLabel("SECONDS");
      case TEXT, URL -> option.type(String.class).paramLabel(rule.type().name());
      case TIME ->
          option
              .type(String.class)
              .paramLabel("TIME")
              .description(rule.description() + " Such as 2027-01-01T10:00:00+08:00.");
    };
  }
}
