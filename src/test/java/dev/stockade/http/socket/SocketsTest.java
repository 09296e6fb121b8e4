package dev.stockade.http.socket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Wire;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import java.io.IOException;
import java.net.ConnectException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SocketsTest {
  @AutoClose private final Vertx vertx = Vertx.vertx();

  @Test
  void aRequestThatComesAsThePortIsBoundIsAnswered() {
    for (int round = 0; round < 100; round++) {
      int port = Loopback.freePort();
      CompletableFuture<String> first =
          CompletableFuture.supplyAsync(() -> firstAnswer(new Api(port)));
      HttpServer server =
          vertx.createHttpServer().requestHandler(request -> request.response().end());

      Sockets.listen(vertx, server, "127.0.0.1", port).await();

      assertThat(first.join()).startsWith("HTTP/1.1 200");
      server.close().await();
    }
  }

  private static String firstAnswer(Api api) {
    while (true) {
      try {
        return Wire.exchange(api, Wire.last("GET", "/", ""));
      } catch (ConnectException notYet) {
        Thread.onSpinWait();
      } catch (IOException e) {
        return e.toString();
      }
    }
  }
}
