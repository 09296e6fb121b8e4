package dev.stockade.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stockade.bench.lab.Wire.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * An exact number of requests, as fast as they are answered. One thread visits the connections in
 * turn, which leaves most of the machine to the service.
 */
public record Burst(Service service, int connections) {
  public Burst(Service service) {
    this(service, 256);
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
    List<Wire> wires = new ArrayList<>();
    try {
      while (wires.size() < Math.min(count, connections)) {
        wires.add(Wire.to(service));
      }
      for (int number = 0; number < wires.size(); number++) {
        wires.get(number).send(request.apply(number));
      }
      for (int number = 0; number < count; number++) {
        Wire wire = wires.get(number % connections);
        Reply reply = wire.receive();
        if (number + connections < count) {
          wire.send(request.apply(number + connections));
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
}
