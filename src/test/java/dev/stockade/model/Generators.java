package dev.stockade.model;

import static net.jqwik.api.Arbitraries.integers;
import static net.jqwik.api.Combinators.combine;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;

/** Builds arbitrary JSON, and arbitrary runs of steps. */
final class Generators {
  private Generators() {}

  /** Up to so many episodes, with every length as likely as any other. */
  static Arbitrary<List<Step>> run(Arbitrary<List<Step>> episode, int least, int most) {
    return episode
        .list()
        .ofMinSize(least)
        .ofMaxSize(most)
        .withSizeDistribution(RandomDistribution.uniform())
        .map(Generators::flatten);
  }

  @SafeVarargs
  static Arbitrary<List<Step>> joined(Arbitrary<List<Step>>... runs) {
    return combine(Arrays.asList(runs)).as(Generators::flatten);
  }

  static Arbitrary<Integer> between(int least, int most) {
    return integers().between(least, most);
  }

  static Arbitrary<JsonArray> distinctLines(Arbitrary<JsonObject> line) {
    return line.list()
        .ofMinSize(1)
        .ofMaxSize(2)
        .uniqueElements(each -> each.getString("sku"))
        .map(JsonArray::new);
  }

  static Arbitrary<JsonObject> member(String name, Arbitrary<?> values) {
    return values.map(value -> JsonObject.of(name, value));
  }

  static Arbitrary<JsonObject> sometimes(double chance, String name, Arbitrary<?> values) {
    return values
        .injectNull(1 - chance)
        .map(value -> value == null ? JsonObject.of() : JsonObject.of(name, value));
  }

  private static List<Step> flatten(List<List<Step>> episodes) {
    return episodes.stream().flatMap(List::stream).toList();
  }

  @SafeVarargs
  static Arbitrary<List<Step>> inOrder(Arbitrary<Step>... steps) {
    return combine(Arrays.asList(steps)).as(List::copyOf);
  }

  @SafeVarargs
  static Arbitrary<JsonObject> object(Arbitrary<JsonObject>... members) {
    return combine(Arrays.asList(members))
        .as(
            parts ->
                parts.stream().reduce(JsonObject.of(), (all, part) -> all.copy().mergeIn(part)));
  }
}
