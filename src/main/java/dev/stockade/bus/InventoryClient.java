package dev.stockade.bus;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.MessageCodec;
import java.util.function.Function;

/** The way to one inventory verticle. */
public final class InventoryClient {
  private static final String CODEC = "by-reference";
  private static final DeliveryOptions BY_REFERENCE =
      new DeliveryOptions().setCodecName(CODEC).setLocalOnly(true);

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
    return alone(dispatcher -> dispatcher.execute(command, deadline));
  }

  /** As {@link #ask}, but a long read pauses after each step, until the caller resumes it. */
  public <R> Future<Progress<R>> begin(Command<R> command, Deadline deadline) {
    return step(dispatcher -> dispatcher.begin(command, deadline));
  }

  // A read is resumed on its own event loop.
  private <R> Future<Progress<R>> step(Function<Dispatcher, Future<Progress<R>>> work) {
    return alone(work)
        .map(
            progress ->
                progress instanceof Progress.Paused<R> paused
                    ? new Progress.Paused<R>(
                        paused.onlyWaits(),
                        deadline -> step(there -> paused.resume().apply(deadline)))
                    : progress);
  }

  private <T> Future<T> alone(Function<Dispatcher, Future<T>> work) {
    Group alone = group();
    Future<T> result = alone.envelope.add(work);
    alone.send();
    return result;
  }

  public Group group() {
    return new Group();
  }

  /**
   * Commands that cross the bus in one message. Each has its own outcome, and all complete together
   * on the caller's event loop.
   */
  public final class Group {
    private final Envelope envelope = new Envelope(vertx.getOrCreateContext());
    private boolean sent;

    private Group() {}

    /** The command waits for {@link #send}. One that comes after that goes alone. */
    public <R> Future<Outcome<R>> ask(Command<R> command, Deadline deadline) {
      return sent
          ? InventoryClient.this.ask(command, deadline)
          : envelope.add(dispatcher -> dispatcher.execute(command, deadline));
    }

    public void send() {
      sent = true;
      if (!envelope.isEmpty()) {
        vertx.eventBus().send(address, envelope, BY_REFERENCE);
      }
    }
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
