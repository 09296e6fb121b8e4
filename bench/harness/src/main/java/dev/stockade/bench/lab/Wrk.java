package dev.stockade.bench.lab;

import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A load: one of the scripts in bench/wrk, over so many connections for so long. */
public record Wrk(String script, int connections, int seconds) {
  public static Wrk purchases(int connections, int seconds) {
    return new Wrk("purchase.lua", connections, seconds);
  }

  public static Wrk checkouts(int connections, int seconds) {
    return new Wrk("checkout.lua", connections, seconds);
  }

  /** Shares the connections evenly among the instances. */
  public Answers run(List<? extends Seller> instances, Sale sale) {
    List<CompletableFuture<String>> runs =
        instances.stream()
            .map(
                instance -> command(instance.purchases(sale), sale, connections / instances.size()))
            .map(
                command ->
                    CompletableFuture.supplyAsync(
                        () -> Child.output(command), task -> new Thread(task).start()))
            .toList();
    return runs.stream()
        .map(CompletableFuture::join)
        .map(Answers::parse)
        .reduce(Answers::plus)
        .orElseThrow();
  }

  private List<String> command(URI uri, Sale sale, int share) {
    // With its default of 2 s, wrk would leave the slowest answers out of the percentiles.
    return List.of(
        "wrk",
        "-t1",
        "-c" + share,
        "-d" + seconds + "s",
        "--timeout=30s",
        "-s",
        "bench/wrk/" + script,
        uri.toString(),
        "--",
        "key=" + Http.SHOP_KEY,
        "sku=" + sale.id(),
        "skus=" + sale.items());
  }
}
