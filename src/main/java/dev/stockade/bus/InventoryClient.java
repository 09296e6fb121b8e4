package dev.stockade.bus;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import io.vertx.core.AsyncResult;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.MessageCodec;

/** The way to one inventory verticle. */
public final class InventoryClient {
  private static final String CODEC = "by-reference";
  private static final DeliveryOptions BY_REFERENCE =
      new DeliveryOptions().setCodecName(CODEC).setLocalOnly(true);

  /** A command with its way back. The bus's own replies would cost a timer and an address each. */
  record Envelope<R>(
      Command<R> command, Deadline deadline, Context sender, Promise<Outcome<R>> reply) {
    void answer(AsyncResult<Outcome<R>> result) {
      sender.runOnContext(back -> reply.handle(result));
    }
  }

  private final Vertx vertx;
  private final String address;

  InventoryClient(Vertx vertx, String address) {
    this.vertx = vertx;
    this.address = address;
  }

  /** Call once for each Vert.x instance, before any verticle starts. */
  public static void registerCodec(Vertx vertx) {
    vertx.eventBus().registerCodec(new ByReference());
  }

  /** Completes on the caller's event loop, by the deadline unless the command is to wait. */
  public <R> Future<Outcome<R>> ask(Command<R> command, Deadline deadline) {
    Promise<Outcome<R>> reply = Promise.promise();
    vertx
        .eventBus()
        .send(
            address,
            new Envelope<>(command, deadline, vertx.getOrCreateContext(), reply),
            BY_REFERENCE);
    return reply.future();
  }

  /** Commands are immutable and never leave the process, so they need no copy. */
  private static final class ByReference implements MessageCodec<Object, Object> {
    @Override
    public Object transform(Object value) {
      return value;
    }

    @Override
    public void encodeToWire(Buffer buffer, Object value) {
      throw new UnsupportedOperationException("Local only");
    }

    @Override
    public Object decodeFromWire(int position, Buffer buffer) {
      throw new UnsupportedOperationException("Local only");
    }

    @Override
    public String name() {
      return CODEC;
    }

    @Override
    public byte systemCodecID() {
      return -1;
    }
  }
}
