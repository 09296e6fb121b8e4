package dev.stockade.csv;

import static java.text.Normalizer.Form.NFC;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The user's {@code where}: a row must match every heading named, with any of its values. */
final class Filter {
  private static final int VALUES_REMEMBERED = 100;

  private final List<String> conditions;
  private final Map<Integer, Set<String>> wanted = new HashMap<>();
  private final Set<String> seen = new LinkedHashSet<>();

  Filter(Header header, List<String> conditions) {
    this.conditions = conditions;
    conditions.forEach(condition -> add(header, condition));
  }

  boolean keeps(Row row) {
    boolean kept = true;
    for (Map.Entry<Integer, Set<String>> condition : wanted.entrySet()) {
      String value = row.exactCell(condition.getKey());
      kept &= condition.getValue().contains(comparable(value));
      if (seen.size() < VALUES_REMEMBERED) {
        seen.add(Row.quote(value));
      }
    }
    return kept;
  }

  InvalidInputException keptNothing() {
    return new InvalidInputException(
        "No row",
        "matches where=%s. The file has %s."
            .formatted(String.join(" and ", conditions), Row.some(List.copyOf(seen))));
  }

  /** Either side may hold an equals sign, as PrestaShop's "Default (0 = No, 1 = Yes)" does. */
  private void add(Header header, String condition) {
    for (int at = condition.indexOf('='); at >= 0; at = condition.indexOf('=', at + 1)) {
      List<Integer> meant = header.meantBy(condition.substring(0, at));
      if (!meant.isEmpty()) {
        wanted
            .computeIfAbsent(meant.get(0), position -> new HashSet<>())
            .add(comparable(condition.substring(at + 1).strip()));
        return;
      }
    }
    throw new InvalidInputException(
        Choices.WHERE,
        "names %s, which is no column of the file. It has %s."
            .formatted(
                Row.quote(condition.substring(0, condition.indexOf('='))),
                Row.some(header.names())));
  }

  private static String comparable(String value) {
    // Composing takes quadratic time on a long run of accents, and no condition is this long.
    return value.length() > 4 * Limits.TEXT_LENGTH
        ? value
        : Normalizer.normalize(value, NFC).toLowerCase(Locale.ROOT);
  }
}
