package dev.stockade.http.wait;

import static java.util.Objects.requireNonNull;

import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.LanguageHeader;
import java.text.NumberFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The page's words in one language. To add a language, add it to every entry of words.json.
 *
 * @param forScript those that the page's script needs, as JSON
 */
record Language(String tag, Map<String, String> words, String forScript) {
  /** The first is for a reader of none of them. */
  private static final List<Language> ALL = load(new JsonObject(PageFiles.read("words.json")));

  static Language bestOf(List<LanguageHeader> bestFirst) {
    return bestFirst.stream()
        .filter(wanted -> wanted.weight() > 0)
        .flatMap(wanted -> ALL.stream().filter(known -> known.tag.equalsIgnoreCase(wanted.tag())))
        .findFirst()
        .orElse(ALL.get(0));
  }

  String word(String name) {
    return requireNonNull(words.get(name), name);
  }

  String number(long number) {
    return NumberFormat.getIntegerInstance(Locale.forLanguageTag(tag)).format(number);
  }

  private static List<Language> load(JsonObject entries) {
    return entries.getJsonObject("untitled").fieldNames().stream()
        .map(tag -> load(entries, tag))
        .toList();
  }

  private static Language load(JsonObject entries, String tag) {
    Map<String, String> words = new LinkedHashMap<>();
    for (String name : entries.fieldNames()) {
      words.put(name, requireNonNull(entries.getJsonObject(name).getString(tag), name + " " + tag));
    }
    Map<String, String> changing = new LinkedHashMap<>(words);
    changing.keySet().removeIf(name -> !Html.scriptUses(name));
    return new Language(tag, words, Json.encode(changing).replace("<", "\\u003c"));
  }
}
