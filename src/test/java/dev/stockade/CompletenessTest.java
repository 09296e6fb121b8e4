package dev.stockade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.http.Routes;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Action;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What the compiler cannot see: that Lua, the routes, the client and the console know each action,
 * refusal, event and rule, and that the scripts keep to their owners. OpenApiTest does the same for
 * openapi.yaml.
 */
class CompletenessTest {
  private static final Path LUA = Path.of("src/main/resources/lua");
  private static final Path CONSOLE_RULES = Path.of("src/main/resources/console/rules/rules.js");
  private static final Path CLIENT = Path.of("client/src/main/java/dev/stockade/client");

  @Test
  void theScriptsKnowExactlyTheActions() throws IOException {
    String actions = Files.readString(LUA.resolve("lib/actions/by-status.lua"));

    assertThat(matches("(\\w+) = \\{ module", actions))
        .isEqualTo(words(Action.Kind.values(), Action.Kind::word));
  }

  @Test
  void javaKnowsEveryAnswerThatAScriptCanGive() throws IOException {
    Set<String> answers = matches("(?<!ipairs\\()\\{ '([a-z-]+)'", engine());
    answers.removeAll(words(Refusal.Code.values(), Refusal.Code::word));

    assertThat(answers)
        .containsExactlyInAnyOrder(
            "ok",
            "sold",
            "joined",
            "stale",
            "searching",
            "data-loss",
            "refused",
            "older-format",
            "newer-format",
            "redis-full",
            "too-much-stock");
  }

  @Test
  void everyActionHasARouteAndAMethodOfTheClient() throws IOException {
    Set<String> actions = words(Action.Kind.values(), Action.Kind::word);

    actions.remove(Action.Kind.BLOCK.word()); // It is a step of blocking buyers.
    assertThat(matches("/(\\w+)", Routes.all().stream().map(Route::path).toList().toString()))
        .containsAll(actions);
    actions.remove(Action.Kind.LEAVE.word()); // It is the buyer's, on the waiting page.
    assertThat(matches("action\\(\"(\\w+)\"", client("PurchaseClient"))).isEqualTo(actions);
  }

  /** It empties an event of a type that it does not know. */
  @Test
  void theClientKnowsExactlyTheEvents() throws IOException {
    assertThat(matches("\"([a-z]+-[a-z-]+)\"", client("Event")))
        .isEqualTo(words(Event.Kind.values(), Event.Kind::word));
  }

  @Test
  void theClientAndTheConsoleKnowEveryRule() throws IOException {
    Set<String> rules = words(Rule.values(), Rule::field);
    String setters = client("SaleRules", "SaleDefinition", "QueueSettings");

    assertThat(matches("\"(\\w+)\"", setters)).containsAll(rules);
    assertThat(matches(" (\\w+)[,)]", client("Sale"))).containsAll(rules);
    assertThat(matches(" (\\w+)[,)]", client("Event"))).containsAll(rules);
    assertThat(matches("(?:name: \"|after\\.)(\\w+)", Files.readString(CONSOLE_RULES)))
        .isEqualTo(rules);
  }

  @Test
  void onlyTheFeedAddsEventsAndOnlyTheStockCountsUnits() throws IOException {
    assertThat(filesWith("'XADD'")).containsExactly("lib/feed.lua");
    assertThat(filesWith("'HINCRBY'|item\\.(held|sold) = |item\\[\\w+] = "))
        .containsExactly("lib/stock.lua");
  }

  private static String engine() throws IOException {
    return String.join("\n", scripts().values());
  }

  /** The client is a project of its own, so only its text is at hand. */
  private static String client(String... classes) throws IOException {
    StringBuilder sources = new StringBuilder();
    for (String name : classes) {
      sources.append(Files.readString(CLIENT.resolve(name + ".java")));
    }
    return sources.toString();
  }

  private static Set<String> filesWith(String regex) throws IOException {
    Map<String, String> scripts = scripts();
    scripts.values().removeIf(text -> !Pattern.compile(regex).matcher(text).find());
    return scripts.keySet();
  }

  /** The engine's, by their paths. */
  private static Map<String, String> scripts() throws IOException {
    Map<String, String> scripts = new TreeMap<>();
    try (Stream<Path> files = Files.walk(LUA)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        scripts.put(LUA.relativize(file).toString(), Files.readString(file));
      }
    }
    scripts.keySet().removeIf(name -> !name.matches("(lib|purchase|queue|sale|feed)/.*"));
    return scripts;
  }

  private static Set<String> matches(String regex, String text) {
    return Pattern.compile(regex)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static <E> Set<String> words(E[] values, Function<E, String> word) {
    return Stream.of(values).map(word).collect(Collectors.toCollection(TreeSet::new));
  }
}
