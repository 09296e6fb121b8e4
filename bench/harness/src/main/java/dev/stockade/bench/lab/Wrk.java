package dev.stockade.bench.lab;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Wait;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A load: one of the scripts in bench/wrk, over so many connections for so long, with so many
 * purchases in each request.
 */
public record Wrk(String script, int connections, int seconds, int batch) {
  public static Wrk purchases(int connections, int seconds) {
    return new Wrk("purchase.lua", connections, seconds, 1);
  }

  /** The same number of purchases in flight, over fewer connections. Only Stockade takes it. */
  public Wrk inBatchesOf(int size) {
    return new Wrk("batch.lua", inFlight() / size, seconds, size);
  }

  public int inFlight() {
    return connections * batch;
  }

  /** Asks for the status of each waiting page in the file, round and round. */
  public static Answers poll(URI service, Path waitUrls, int connections, int seconds) {
    return new Wrk("poll.lua", connections, seconds, 1)
        .run(service, connections, waitUrls.toString());
  }

  /** Posts the same JSON again and again, with no key. */
  public static Answers post(URI uri, String json, int connections, int seconds) {
    return new Wrk("post.lua", connections, seconds, 1).run(uri, connections, json);
  }

  /** Shares the connections evenly among the instances. */
  public Answers run(List<? extends Seller> instances, Sale sale) {
    String[] parameters = {"key=" + Http.SHOP_KEY, "sku=" + sale.id(), "batch=" + batch};
    int share = connections / instances.size();
    List<CompletableFuture<Answers>> runs =
        instances.stream()
            .map(each -> Await.inBackground(() -> run(route(each, sale), share, parameters)))
            .toList();
    return runs.stream().map(CompletableFuture::join).reduce(Answers::plus).orElseThrow();
  }

  private URI route(Seller seller, Sale sale) {
    return batch == 1 ? seller.purchases(sale) : seller.service().uri(sale.path() + "/batch");
  }

  private Answers run(URI uri, int share, String... parameters) {
    // With its default of 2 s, wrk would leave the slowest answers out of the percentiles.
    List<String> command =
        new ArrayList<>(List.of("wrk", "-t1", "-c" + share, "-d" + seconds + "s", "--timeout=30s"));
    command.addAll(List.of("-s", "bench/wrk/" + script, uri.toString(), "--"));
    command.addAll(List.of(parameters));
    try (Child wrk = new Child(new ProcessBuilder(command))) {
      wrk.awaitExit(Wait.LIMIT.plusSeconds(seconds));
      return Answers.parse(wrk.finish());
    }
  }
}
