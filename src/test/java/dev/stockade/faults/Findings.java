package dev.stockade.faults;

import dev.stockade.faults.Checker.Violation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Each violation with the keys or figures that show it. */
final class Findings {
  private final Map<Violation, List<String>> found = new EnumMap<>(Violation.class);

  void note(boolean violated, Violation violation, String evidence) {
    if (violated) {
      found.computeIfAbsent(violation, first -> new ArrayList<>()).add(evidence);
    }
  }

  void addAll(Map<Violation, List<String>> more) {
    more.forEach((violation, evidence) -> evidence.forEach(each -> note(true, violation, each)));
  }

  Map<Violation, List<String>> all() {
    return found;
  }
}
