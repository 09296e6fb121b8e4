package dev.stockade.store;

import java.util.List;

/** The one owner of key names. A sale's keys share a hash tag, so they live on one shard. */
public record Keys(String prefix) {
  /** A world apart, for the sale that an instance warms up with. */
  public Keys forWarmUp() {
    return new Keys(prefix + ":warm-up");
  }

  /** All the keys of a sale, in the order of lua/lib/keys.lua. */
  List<String> ofSale(String sale) {
    String stem = stem(sale);
    return List.of(
        stem + "sale",
        stem + "items",
        stem + "purchases",
        stem + "buyers",
        stem + "deadlines",
        stem + "feed",
        stem + "requests");
  }

  String sale(String sale) {
    return stem(sale) + "sale";
  }

  String deadlines(String sale) {
    return stem(sale) + "deadlines";
  }

  String catalogState() {
    return catalogStem() + "state";
  }

  String catalogSales() {
    return catalogStem() + "sales";
  }

  String catalogSinks() {
    return catalogStem() + "sinks";
  }

  // No sale's id can begin with an underscore.
  private String catalogStem() {
    return stem("_catalog");
  }

  private String stem(String tag) {
    return prefix + ":{" + tag + "}:";
  }
}
