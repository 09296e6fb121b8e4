package dev.stockade.bench.speed;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.report.Table;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A new sender works off the big drop's feed, to an endpoint in the harness. */
final class Webhooks {
  private static final int LOAD_IN_TURNS = 10;
  private static final List<Integer> DELAYS_IN_MILLIS = List.of(0, 100);
  private static final int BACKLOG = 4096;

  static {
    // Otherwise the JDK's server delays its answers, and closes all but 200 idle connections.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxIdleConnections", Integer.toString(BACKLOG));
  }

  /** When each event first came. A second delivery does not count. */
  private final Map<String, Long> arrivals = new ConcurrentHashMap<>();

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final int delayMillis;

  private Webhooks(int delayMillis) {
    this.delayMillis = delayMillis;
  }

  static Result run(Stage stage) {
    BigDrop big = stage.field().bigDrop();
    Table table = new Table("The endpoint takes", "Events/s");
    for (int delayMillis : DELAYS_IN_MILLIS) {
      double rate = new Webhooks(delayMillis).deliver(stage, big);
      table.add(delayMillis + " ms", Table.whole(rate));
    }
    return new Result(table);
  }

  private double deliver(Stage stage, BigDrop big) {
    Lab lab = stage.lab();
    List<String> arguments =
        List.of(
            "webhooks",
            "--redis=" + big.contender().redis().url(),
            "--to=http://" + Ports.HOST + ":" + listen(lab) + "/",
            "--secret=" + newSecret(),
            "--name=after-" + delayMillis,
            "--from-start");
    try (Child sender = lab.start(stage.settings().build(), arguments)) {
      sender.runsUntil("the first event has come", () -> !arrivals.isEmpty());
      Duration limit = Duration.ofSeconds(LOAD_IN_TURNS * (long) stage.settings().seconds);
      Await.within(limit, () -> arrivals.size() >= big.drop().joined);
      sender.assertAlive();
      return rateInSecondHalf(System.nanoTime());
    }
  }

  /** The first half of the time warms the sender up. */
  private double rateInSecondHalf(long end) {
    long start = arrivals.values().stream().min(Long::compare).orElseThrow();
    long middle = start + (end - start) / 2;
    long count = arrivals.values().stream().filter(at -> at > middle && at <= end).count();
    return count * 1e9 / (end - middle);
  }

  private int listen(Lab lab) {
    HttpServer server =
        Unchecked.get(
            () ->
                HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG));
    server.createContext("/", this::receive);
    server.start();
    lab.onClose(
        () -> {
          server.stop(0);
          timer.shutdownNow();
        });
    return server.getAddress().getPort();
  }

  private void receive(HttpExchange exchange) throws IOException {
    exchange.getRequestBody().close();
    arrivals.putIfAbsent(exchange.getRequestHeaders().getFirst("webhook-id"), System.nanoTime());
    Runnable answer = () -> Unchecked.run(() -> exchange.sendResponseHeaders(204, -1));
    if (delayMillis == 0) {
      answer.run();
    } else {
      var unused = timer.schedule(answer, delayMillis, TimeUnit.MILLISECONDS);
    }
  }

  private static String newSecret() {
    byte[] secret = new byte[32];
    new SecureRandom().nextBytes(secret);
    return "whsec_" + Base64.getEncoder().encodeToString(secret);
  }
}
