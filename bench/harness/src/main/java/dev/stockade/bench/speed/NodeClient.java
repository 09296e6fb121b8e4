package dev.stockade.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.bench.lab.Http;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.speed.Clients.Bought;
import dev.stockade.bench.speed.Clients.Buyer;
import dev.stockade.bench.speed.Clients.Entrant;
import dev.stockade.bench.speed.Clients.Load;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.util.List;

/** The Node client against one {@code fetch} for each purchase, each in a process of its own. */
final class NodeClient {
  private static final List<Load> LOADS =
      List.of(
          new Load("promises", "256 in flight", Settings.CONNECTIONS, false),
          new Load("lone", "One at a time", 1, false));

  private NodeClient() {}

  static Result run(Stage stage) {
    return Clients.compare(
        stage,
        new Entrant("The Node client", shop(stage, "client")),
        new Entrant("One `fetch` for each", shop(stage, "fetch")),
        LOADS);
  }

  /** The script takes a line for each turn, and ends when its input does. */
  private static Buyer shop(Stage stage, String way) {
    String url = stage.field().stockade().stockade().service().uri("").toString();
    ProcessBuilder command =
        new ProcessBuilder("node", "bench/node/shop.mjs", way, url, Http.SHOP_KEY)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    Process node = Unchecked.get(command::start);
    stage.lab().onClose(node::destroyForcibly);
    PrintWriter turns = new PrintWriter(node.outputWriter(UTF_8), true);
    BufferedReader reports = node.inputReader(UTF_8);
    return (sale, load, duration) -> {
      long start = System.nanoTime();
      turns.println(sale + " " + load.inFlight() + " " + duration.toMillis());
      String purchases = Unchecked.get(reports::readLine);
      if (purchases == null) {
        throw new IllegalStateException("bench/node/shop.mjs " + way + " has ended");
      }
      return new Bought(Long.parseLong(purchases), (System.nanoTime() - start) / 1e9);
    };
  }
}
