package dev.stockade.store;

import dev.stockade.store.migration.Migrations;
import java.util.ArrayList;
import java.util.List;

/** The one owner of key names. A sale's keys share a hash tag, so they live on one shard. */
public record Keys(String prefix) implements Migrations.KeyNames {
  private static final List<String> SUFFIXES =
      List.of(
          "sale",
          "stock",
          "records",
          "owners",
          "deadlines",
          "events",
          "requests",
          "lanes",
          "catalogue",
          "index");

  /** A world apart, for the sale that an instance warms up with. */
  public Keys forWarmUp() {
    return new Keys(prefix + ":warm-up");
  }

  /** All the keys of a sale, in the order of lua/lib/keys.lua. */
  @Override
  public List<String> ofSale(String sale) {
    String stem = stem(sale);
    List<String> keys = new ArrayList<>(SUFFIXES.size());
    SUFFIXES.forEach(suffix -> keys.add(stem + suffix));
    return keys;
  }

  @Override
  public String of(String sale, String suffix) {
    return stem(sale) + suffix;
  }

  public String sale(String sale) {
    return stem(sale) + "sale";
  }

  public String deadlines(String sale) {
    return stem(sale) + "deadlines";
  }

  public String index(String sale) {
    return stem(sale) + "index";
  }

  @Override
  public String registryState() {
    return registryStem() + "state";
  }

  public String registrySales() {
    return registryStem() + "sales";
  }

  public String registrySinks() {
    return registryStem() + "sinks";
  }

  // Released instances stored it under this tag. No sale's id can begin with an underscore.
  private String registryStem() {
    return stem("_catalog");
  }

  private String stem(String tag) {
    return prefix + ":{" + tag + "}:";
  }
}
