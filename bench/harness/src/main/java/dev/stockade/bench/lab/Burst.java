package dev.stockade.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stockade.bench.lab.Wire.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * An exact number of requests, as fast as they are answered. One thread visits the connections in
 * turn, which leaves most of the machine to the service.
 */
public record Burst(Service service, int connections) {
  private static final int IN_FLIGHT = 256;
  private static final int BATCH = 64;

  public Burst(Service service) {
    this(service, IN_FLIGHT);
  }

  /** Fails on any other status. */
  public void send(int count, int status, IntFunction<Request> request) {
    send(count, status, request, (reply, number) -> {});
  }

  /** Fails on any other status. */
  public void send(
      int count, int status, IntFunction<Request> request, ObjIntConsumer<Reply> onReply) {
    send(count, request, (reply, number) -> onReply.accept(reply.expect(status), number));
  }

  /** Hands over the replies in the order of the requests. */
  public void send(int count, IntFunction<Request> request, ObjIntConsumer<Reply> onReply) {
    sendWhile(number -> number < count, request, onReply);
  }

  /** Once the condition is false, it must stay false. */
  public void sendWhile(
      IntPredicate wanted, IntFunction<Request> request, ObjIntConsumer<Reply> onReply) {
    List<Wire> wires = new ArrayList<>();
    try {
      while (wires.size() < connections && wanted.test(wires.size())) {
        wires.add(Wire.to(service));
      }
      int sent = 0;
      for (Wire wire : wires) {
        wire.send(request.apply(sent++));
      }
      for (int number = 0; number < sent; number++) {
        Wire wire = wires.get(number % connections);
        Reply reply = wire.receive();
        if (wanted.test(sent)) {
          wire.send(request.apply(sent++));
        }
        onReply.accept(reply, number);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      wires.forEach(Wire::close);
    }
  }

  /** So many new buyers each ask for one unit. */
  public void buy(Sale sale, int count) {
    send(count, sale.granted(), number -> Request.purchase(sale));
  }

  /** The same, and returns what is made of each receipt. */
  public <T> List<T> buy(Sale sale, int count, Function<JsonNode, T> fromReceipt) {
    List<T> made = new ArrayList<>();
    send(
        count,
        sale.granted(),
        number -> Request.purchase(sale),
        (reply, number) -> made.add(fromReceipt.apply(reply.json())));
    return made;
  }

  /** The quickest way to fill a sale. Hands over each receipt with its order's number. */
  public static void buyInBatches(
      Service service,
      Sale sale,
      int count,
      IntFunction<Order> order,
      ObjIntConsumer<JsonNode> onReceipt) {
    new Burst(service, IN_FLIGHT / BATCH)
        .send(
            (count + BATCH - 1) / BATCH,
            200,
            batch ->
                Request.batch(
                    sale,
                    IntStream.range(batch * BATCH, Math.min(count, (batch + 1) * BATCH))
                        .mapToObj(order)),
            (reply, batch) -> {
              int number = batch * BATCH;
              for (JsonNode result : reply.json().required("results")) {
                if (result.required("status").asInt() != sale.granted()) {
                  throw new IllegalStateException("A batch's entry got " + result);
                }
                onReceipt.accept(result.required("body"), number++);
              }
            });
  }
}
