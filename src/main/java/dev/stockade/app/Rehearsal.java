package dev.stockade.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Ids;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The crowd of a {@link WarmUp}. It sells out one small sale after another, by turns to single
 * requests and to batches, so Redis never holds more than a megabyte for it. It writes its own
 * requests: an HTTP client would compete with the server for the JIT, and skew the profiles of the
 * code that they share.
 */
final class Rehearsal {
  /** The most purchases that it has in flight. */
  static final int IN_FLIGHT = 256;

  private static final int CONNECTIONS = 128;
  private static final int BATCH_SIZE = 64;
  // One name for all instances, so that the next one clears what a killed one left.
  private static final String SALE = "/v1/sales/rehearsal";
  private static final String DEFINITION =
      "{\"items\":[{\"sku\":\"shoe\",\"stock\":2000,\"limitPerBuyer\":2}],\"limitPerBuyer\":3}";
  private static final String CONTENT_LENGTH = "content-length: ";
  private static final int BUYERS = 2_300;
  private static final int CONFIRM_ONE_IN = 8;
  private static final String ID = "\"id\":\"";
  private static final String TOKEN = "\"token\":\"";

  private record Hold(String id, String token) {
    String body() {
      return "{" + TOKEN + token + "\"}";
    }
  }

  // The next batch confirms them.
  private final List<Hold> unconfirmed = new ArrayList<>();
  private final List<NetSocket> sockets;
  private final String key;
  private final Deadline end;
  private int buyersLeft;
  private int bought;

  private Rehearsal(List<NetSocket> sockets, String key, Deadline end) {
    this.sockets = sockets;
    this.key = key;
    this.end = end;
  }

  /** Answers how many purchases it made. Call it on an event loop. */
  static Future<Integer> run(Vertx vertx, String host, int port, String key, Deadline end) {
    NetClient client = vertx.createNetClient();
    return Future.all(
            IntStream.range(0, CONNECTIONS).mapToObj(i -> client.connect(port, host)).toList())
        .compose(connected -> new Rehearsal(connected.list(), key, end).sellUntilTheEnd())
        .eventually(client::close);
  }

  private Future<Integer> sellUntilTheEnd() {
    return sellOut(CONNECTIONS, this::buyAlone)
        .compose(sold -> sellOut(IN_FLIGHT / BATCH_SIZE, this::buyInABatch))
        .compose(
            sold -> end.remainingMillis() > 0 ? sellUntilTheEnd() : Future.succeededFuture(bought));
  }

  private Future<?> sellOut(int connections, Function<NetSocket, Future<?>> buy) {
    buyersLeft = BUYERS;
    List<NetSocket> buying = sockets.subList(0, connections);
    return send(sockets.get(0), "PUT", SALE, DEFINITION)
        .compose(created -> Future.all(buying.stream().map(socket -> repeat(socket, buy)).toList()))
        .compose(soldOut -> send(sockets.get(0), "DELETE", SALE + "?force=true", ""));
  }

  private Future<Void> repeat(NetSocket socket, Function<NetSocket, Future<?>> buy) {
    return buyersLeft <= 0 || end.remainingMillis() <= 0
        ? Future.succeededFuture()
        : buy.apply(socket).compose(answered -> repeat(socket, buy));
  }

  private Future<?> buyAlone(NetSocket socket) {
    return send(socket, "POST", SALE + "/purchases", nextCart())
        .map(this::holdsToConfirm)
        .compose(
            holds ->
                holds.isEmpty()
                    ? Future.succeededFuture()
                    : send(
                        socket,
                        "POST",
                        SALE + "/purchases/" + holds.get(0).id + "/confirm",
                        holds.get(0).body()));
  }

  private Future<?> buyInABatch(NetSocket socket) {
    List<String> entries = new ArrayList<>();
    for (Hold hold : unconfirmed) {
      entries.add(
          "{\"action\":\"confirm\",\"id\":\"" + hold.id + "\",\"body\":" + hold.body() + "}");
    }
    unconfirmed.clear();
    while (entries.size() < BATCH_SIZE) {
      entries.add(
          "{\"action\":\"buy\",\"key\":\"" + Ids.random() + "\",\"body\":" + nextCart() + "}");
    }
    return send(
            socket, "POST", SALE + "/batch", "{\"requests\":[" + String.join(",", entries) + "]}")
        .onSuccess(answer -> unconfirmed.addAll(holdsToConfirm(answer)));
  }

  private String nextCart() {
    buyersLeft--;
    return "{\"buyer\":\"" + Ids.random() + "\",\"items\":[{\"sku\":\"shoe\",\"quantity\":1}]}";
  }

  /** Counts the holds in an answer, and picks some of them. */
  private List<Hold> holdsToConfirm(String answer) {
    List<Hold> holds = new ArrayList<>();
    for (int at = answer.indexOf(TOKEN); at >= 0; at = answer.indexOf(TOKEN, at + 1)) {
      if (++bought % CONFIRM_ONE_IN == 0) {
        String id = textAt(answer, answer.lastIndexOf(ID, at) + ID.length());
        holds.add(new Hold(id, textAt(answer, at + TOKEN.length())));
      }
    }
    return holds;
  }

  private static String textAt(String json, int start) {
    return json.substring(start, json.indexOf('"', start));
  }

  private Future<String> send(NetSocket socket, String method, String uri, String body) {
    Promise<String> answer = Promise.promise();
    StringBuilder received = new StringBuilder(1_024);
    socket.handler(
        piece -> {
          if (isWhole(received.append(piece.toString(ISO_8859_1)))) {
            answer.tryComplete(received.toString());
          }
        });
    socket.write(
        method
            + " "
            + uri
            + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
            + key
            + "\r\nIdempotency-Key: "
            + Ids.random()
            + "\r\nContent-Type: application/json\r\nContent-Length: "
            + body.length()
            + "\r\n\r\n"
            + body);
    return answer.future();
  }

  private static boolean isWhole(StringBuilder answer) {
    int headEnd = answer.indexOf("\r\n\r\n");
    int header = answer.indexOf(CONTENT_LENGTH);
    if (headEnd < 0 || header < 0) {
      return headEnd >= 0;
    }
    int digits = header + CONTENT_LENGTH.length();
    int length = Integer.parseInt(answer, digits, answer.indexOf("\r", digits), 10);
    return answer.length() >= headEnd + 4 + length;
  }
}
