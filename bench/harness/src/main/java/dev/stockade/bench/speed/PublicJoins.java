package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.PassSigner;
import dev.stockade.bench.lab.PassSigner.Algorithm;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import dev.stockade.testkit.Ports;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Browsers join on the public port with passes, beside a backend that joins through the API. */
final class PublicJoins {
  private static final int FLOOD_CONNECTIONS = 3_000;

  private record Way(String title, Service port, BiFunction<Sale, Integer, Request> join) {}

  private final Settings settings;
  private final PassSigner signer = new PassSigner();
  private final Contender contender;
  private final Service publicPort;

  private PublicJoins(Stage stage) {
    settings = stage.settings();
    RedisServer redis = RedisServer.start(stage.lab());
    int port = Ports.free();
    List<String> flags = new ArrayList<>(signer.flags(stage.lab()));
    flags.add("--public-port=" + port);
    Service service =
        Service.stockade(
            stage.lab(), settings.build(), redis.port(), 0, flags.toArray(String[]::new));
    contender = new Contender("Stockade", new StockadeSeller(service), redis);
    publicPort = new Service(service.child(), port);
  }

  static Result run(Stage stage) {
    PublicJoins scenario = new PublicJoins(stage);
    return new Result(scenario.rates(), scenario.flood());
  }

  private Table rates() {
    Way api =
        new Way(
            "Through the API", contender.stockade().service(), (sale, n) -> Request.purchase(sale));
    List<Way> ways = List.of(api, withPasses(Algorithm.HS256), withPasses(Algorithm.RS256));
    settings.warmUp().run(contender, () -> ways.forEach(this::joinsPerSecond));
    Rounds<Way, Double> rounds = settings.alternate(ways, this::joinsPerSecond);
    Table table = new Table("", "Joins/s", "÷ through the API");
    for (Way way : ways) {
      table.add(
          way.title,
          Table.whole(rounds.median(way, Double::doubleValue)),
          rounds.describeRatio(way, api, Double::doubleValue));
    }
    return table;
  }

  /** Signing is slow, so the same buyers join each turn's new sale. */
  private Way withPasses(Algorithm algorithm) {
    List<String> passes =
        IntStream.range(0, settings.operations)
            .parallel()
            .mapToObj(n -> signer.sign(algorithm, "buyer-%010d".formatted(n)))
            .toList();
    return new Way(
        "With " + algorithm + " passes",
        publicPort,
        (sale, n) -> Request.post("/join/" + sale.id(), body(sale, passes.get(n))));
  }

  private double joinsPerSecond(Way way) {
    Sale sale = open();
    int joins = settings.operations;
    double seconds =
        Await.secondsFor(() -> new Burst(way.port).send(joins, 202, n -> way.join.apply(sale, n)));
    long waiting = contender.stockade().taken(sale);
    if (waiting != joins) {
      throw new IllegalStateException(waiting + " wait after " + joins + " joins");
    }
    return joins / seconds;
  }

  private Table flood() {
    Sale sale = open();
    URI route = publicPort.uri("/join/" + sale.id());
    String forged = body(sale, signer.forge());
    IntFunction<Answers> flood =
        seconds -> Wrk.post(route, forged, FLOOD_CONNECTIONS, seconds).allowOnly(401, 503);
    return new Rows(settings)
        .add("flood", settings.fewerRounds(), each -> Flood.confirmsDuring(each, settings, flood))
        .measure(contender)
        .tables()
        .get(0);
  }

  private Sale open() {
    contender.redis().flush();
    Sale sale = Sale.of(1).as(Sale.Kind.QUEUED);
    List<?> items = List.of(Map.of("sku", sale.id(), "stock", 1));
    contender
        .stockade()
        .open(
            sale,
            Map.of(
                "items",
                items,
                "limitPerBuyer",
                1,
                "paused",
                true,
                "queue",
                Map.of("publicJoin", true)));
    return sale;
  }

  private static String body(Sale sale, String pass) {
    return "{\"pass\":\"" + pass + "\",\"items\":[{\"sku\":\"" + sale.id() + "\"}]}";
  }
}
