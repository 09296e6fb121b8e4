package dev.stockade.store.batch;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Setup;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One script's side of a batch of commands {@code C}, whose results are {@code R}. */
public interface Protocol<C, R> {
  Script script();

  default Durability durability() {
    return Durability.DURABLE;
  }

  /**
   * How long a sale's lane rests after a call for several commands, so that more share the next. A
   * command that finds its lane idle still leaves at once.
   */
  default Duration rest() {
    return Duration.ZERO;
  }

  /** Within a batch, the commands of one group come together, in their order. */
  default Object groupOf(C command) {
    return this;
  }

  /** What the command costs Redis, in cart lines. */
  int weight(C command);

  /** Answers what appends the script's arguments to a request. */
  Consumer<Request> pack(List<C> commands, Setup setup);

  /** A reader of the answers in a reply that is a success. */
  Answers<C, R> read(Response reply, Setup setup);

  interface Answers<C, R> {
    /** The answer to the batch's next command. Null if the script put it off. */
    @Nullable Outcome<R> next(C command);
  }

  static int weightOf(Cart cart, List<Cart> alternatives) {
    int lines = cart.lines().size();
    for (Cart alternative : alternatives) {
      lines += alternative.lines().size();
    }
    return Math.max(1, lines);
  }
}
