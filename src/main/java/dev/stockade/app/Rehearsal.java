package dev.stockade.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Ids;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The crowd of a {@link WarmUp}. It sells out one small sale after another, so Redis never holds
 * more than a megabyte for it. It writes its own requests: an HTTP client would compete with the
 * server for the JIT, and skew the profiles of the code that they share.
 */
final class Rehearsal {
  static final int CONNECTIONS = 128;
  // One name for all instances, so that the next one clears what a killed one left.
  private static final String SALE = "/v1/sales/rehearsal";
  private static final String DEFINITION =
      "{\"items\":[{\"sku\":\"shoe\",\"stock\":2000,\"limitPerBuyer\":2}],\"limitPerBuyer\":3}";
  private static final String CONTENT_LENGTH = "content-length: ";
  private static final int BUYERS = 2_300;
  private static final int CONFIRM_ONE_IN = 8;
  private static final Pattern HOLD = Pattern.compile("\"id\":\"(.+?)\".*?\"token\":\"(.+?)\"");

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
    buyersLeft = BUYERS;
    return send(sockets.get(0), "PUT", SALE, DEFINITION)
        .compose(created -> Future.all(sockets.stream().map(this::buyUntilNoneIsLeft).toList()))
        .compose(soldOut -> send(sockets.get(0), "DELETE", SALE + "?force=true", ""))
        .compose(
            deleted ->
                end.remainingMillis() > 0 ? sellUntilTheEnd() : Future.succeededFuture(bought));
  }

  private Future<Void> buyUntilNoneIsLeft(NetSocket socket) {
    Promise<Void> done = Promise.promise();
    buyNext(socket, done);
    return done.future();
  }

  private void buyNext(NetSocket socket, Promise<Void> done) {
    if (buyersLeft-- <= 0 || end.remainingMillis() <= 0) {
      done.complete();
      return;
    }
    String cart =
        "{\"buyer\":\"" + Ids.random() + "\",\"items\":[{\"sku\":\"shoe\",\"quantity\":1}]}";
    send(socket, "POST", SALE + "/purchases", cart)
        .compose(answer -> perhapsConfirm(socket, answer))
        .onSuccess(answer -> buyNext(socket, done));
  }

  private Future<String> perhapsConfirm(NetSocket socket, String answer) {
    if (answer.startsWith("HTTP/1.1 201") && ++bought % CONFIRM_ONE_IN == 0) {
      Matcher hold = HOLD.matcher(answer);
      if (hold.find()) {
        return send(
            socket,
            "POST",
            SALE + "/purchases/" + hold.group(1) + "/confirm",
            "{\"token\":\"" + hold.group(2) + "\"}");
      }
    }
    return Future.succeededFuture(answer);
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
