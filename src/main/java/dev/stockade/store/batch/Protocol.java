package dev.stockade.store.batch;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Script;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One script's side of a batch of commands {@code C}, whose results are {@code R}. */
public interface Protocol<C, R> {
  Script script();

  /** Whether an answer must wait for the replicas. */
  default boolean isDurable() {
    return true;
  }

  /** What the command costs Redis, in short cart lines. */
  int weight(C command);

  void write(List<C> commands, Request request);

  /** A reader of the answers in a reply that is marked as a success. */
  Answers<C, R> read(Response reply);

  interface Answers<C, R> {
    /** The answer to the batch's command at an index. Null if the script put it off. */
    @Nullable Outcome<R> to(C command, int index);
  }

  /** A line weighs one, and long SKUs more, so that a batch is bounded in bytes too. */
  static int weightOf(Cart cart) {
    int weight = 0;
    for (Cart.Line line : cart.lines()) {
      weight += 1 + line.sku().length() / 128;
    }
    return Math.max(1, weight);
  }
}
