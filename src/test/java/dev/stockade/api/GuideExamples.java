package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Tampering;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Sends the requests of a page of the manual in order, and compares each answer with the page's.
 */
final class GuideExamples {
  private static final Pattern EXAMPLE =
      Pattern.compile(
          """
          (?:<!-- (?<lapsed>\\S+) runs out -->\\s+)?```http
          (?<method>[A-Z]+) (?<uri>\\S+)
          (?<headers>(?:[\\w-]+: .+\\n)*)(?<body>\\{(?:.+\\n)+)?
          (?<status>\\d{3}) (?<answer>[^`]+)```""");
  private static final Pattern PLACEHOLDER = Pattern.compile("<[\\w-]+>");

  private final Map<String, String> values = new HashMap<>();

  /** Gives a placeholder its value beforehand. */
  GuideExamples with(String placeholder, String value) {
    values.put(placeholder, value);
    return this;
  }

  /** Sends each example to the instance that its number picks. */
  void run(String name, IntFunction<Api> instances) throws IOException {
    String page = Files.readString(Path.of("docs", name));
    int examples = 0;
    for (Matcher example = EXAMPLE.matcher(page); example.find(); examples++) {
      if (example.group("lapsed") != null) {
        String sale = example.group("uri").split("/", -1)[3];
        new Tampering(sale).makeOverdue(List.of(filled(example.group("lapsed"))));
      }
      Answer answer = send(instances.apply(examples), example);

      assertThat(answer.status())
          .as(example.group())
          .isEqualTo(Integer.parseInt(example.group("status")));
      assertShows(new JsonObject(example.group("answer")), answer.json());
    }
    assertThat(examples).isPositive().isEqualTo(page.split("```http", -1).length - 1);
  }

  private Answer send(Api api, Matcher example) {
    for (String header : example.group("headers").lines().toList()) {
      String[] parts = filled(header).split(": ", 2);
      api = api.withHeader(parts[0], parts[1]);
    }
    String body = example.group("body");
    return api.send(
            HttpMethod.valueOf(example.group("method")),
            filled(example.group("uri")),
            body == null ? null : filled(body))
        .await();
  }

  private String filled(String text) {
    return PLACEHOLDER.matcher(text).replaceAll(name -> values.get(name.group()));
  }

  /** The page may leave members out. A placeholder stands for the first value that it meets. */
  private void assertShows(Object shown, Object actual) {
    if (shown instanceof JsonObject members) {
      JsonObject whole = (JsonObject) actual;
      assertThat(whole.fieldNames()).containsAll(members.fieldNames());
      members.forEach(member -> assertShows(member.getValue(), whole.getValue(member.getKey())));
    } else if (shown instanceof JsonArray elements) {
      assertThat((JsonArray) actual).hasSameSizeAs(elements);
      for (int i = 0; i < elements.size(); i++) {
        assertShows(elements.getValue(i), ((JsonArray) actual).getValue(i));
      }
    } else if (shown instanceof String name && PLACEHOLDER.matcher(name).matches()) {
      assertThat(actual).isEqualTo(values.computeIfAbsent(name, first -> actual.toString()));
    } else {
      assertThat(actual).isEqualTo(shown);
    }
  }
}
