package dev.stockade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Action;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Rule;
import dev.stockade.testkit.OpenApi;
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
import tools.jackson.databind.JsonNode;

/**
 * What the compiler cannot see: that Lua and openapi.yaml know each action, refusal, event and rule
 * that Java does, and that the scripts keep to their owners.
 */
class CompletenessTest {
  private static final Path LUA = Path.of("src/main/resources/lua");
  private static final JsonNode SCHEMAS = OpenApi.DESCRIPTION.document().at("/components/schemas");

  @Test
  void theScriptsKnowExactlyTheActions() throws IOException {
    String actions = Files.readString(LUA.resolve("lib/actions.lua"));

    assertThat(matches("[{,] (\\w+) = ", actions.substring(actions.indexOf("local BY_STATUS"))))
        .isEqualTo(words(Action.Kind.values(), Action.Kind::word));
  }

  @Test
  void javaKnowsEveryAnswerThatAScriptCanGive() throws IOException {
    Set<String> answers = matches("\\{ '([a-z-]+)'", String.join("\n", scripts().values()));
    answers.removeAll(words(Refusal.Code.values(), Refusal.Code::word));

    assertThat(answers)
        .containsExactlyInAnyOrder(
            "ok",
            "known",
            "waiting",
            "conflict",
            "already-refunded",
            "deferred",
            "needs-queue-key",
            "newer-format",
            "redis-full");
  }

  @Test
  void theContractHasEveryRefusal() {
    assertThat(matches("\"([a-z-]+)\"", SCHEMAS.at("/ProblemCode/enum").toString()))
        .containsAll(words(Refusal.Code.values(), Refusal.Code::word));
  }

  @Test
  void theContractHasExactlyTheEvents() {
    Set<String> described = new TreeSet<>();
    SCHEMAS.forEach(
        schema ->
            described.addAll(
                matches("\"([a-z]+-[a-z-]+)\"", schema.at("/properties/type").toString())));

    assertThat(described).isEqualTo(words(Event.Kind.values(), Event.Kind::word));
  }

  @Test
  void theContractHasEveryRule() {
    assertThat(matches("\"(\\w+)\":", SCHEMAS.toString()))
        .containsAll(words(Rule.values(), Rule::field));
  }

  @Test
  void onlyTheFeedTouchesItsKeyAndOnlyTheLedgerMovesUnits() throws IOException {
    assertThat(filesWith("(keys|'lib/keys'\\))\\.feed\\b")).containsExactly("lib/feed.lua");
    assertThat(
            filesWith(
                "HINCRBY|item\\.(available|held|sold)(, [\\w.]+)* = |item\\[\\w+](, [\\w.\\[\\]]+)* = "))
        .containsExactly("lib/ledger.lua", "lib/shortcut/sell.lua");
    assertThat(filesWith("version\\.isKnown"))
        .containsExactly("lib/format/version.lua", "lib/sale.lua");
  }

  private static Set<String> filesWith(String regex) throws IOException {
    Map<String, String> scripts = scripts();
    scripts.values().removeIf(text -> !Pattern.compile(regex).matcher(text).find());
    return scripts.keySet();
  }

  private static Map<String, String> scripts() throws IOException {
    Map<String, String> scripts = new TreeMap<>();
    try (Stream<Path> files = Files.walk(LUA)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        scripts.put(LUA.relativize(file).toString(), Files.readString(file));
      }
    }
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
