package dev.stockade.bench.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.stockade.testkit.Child;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ArrivalsTest {
  @Test
  void aStallCountsAgainstEveryRequestThatFellDueDuringIt() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          boolean first = exchange.getRequestURI().getPath().equals("/0");
          Await.pause(Duration.ofMillis(first ? 300 : 0));
          // The first answer comes in chunks, and the others with a length.
          exchange.sendResponseHeaders(first ? 503 : 200, first ? 0 : 2);
          exchange.getResponseBody().write(new byte[2]);
          exchange.close();
        });
    server.start();
    try (Child standIn = new Child(new ProcessBuilder("true"))) {
      Service service = new Service(standIn, server.getAddress().getPort());

      Latencies latencies = new Arrivals(service, 1, 100).send(10, n -> Request.get("/" + n));

      assertThat(latencies.all()).hasSize(10).allMatch(each -> each.millis() >= 200);
      assertThat(latencies.otherThan(200)).isEqualTo(1);
    } finally {
      server.stop(0);
    }
  }
}
