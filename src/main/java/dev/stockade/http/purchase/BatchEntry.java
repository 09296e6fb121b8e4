package dev.stockade.http.purchase;

import dev.stockade.auth.Caller;
import dev.stockade.bus.InventoryClient;
import dev.stockade.fault.Deadline;
import dev.stockade.http.route.ApiRequest;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.IdempotencyKey;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.json.Fields;
import io.vertx.core.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An entry of a batch, as its operation sees it. The batch gives it its sale and caller. */
record BatchEntry(
    Exchange batch,
    Deadline deadline,
    InventoryClient.Group commands,
    Fields fields,
    Supplier<Fields> body)
    implements ApiRequest {
  @Override
  public Caller caller() {
    return batch.caller();
  }

  @Override
  public String sale() {
    return batch.sale();
  }

  @Override
  public String purchaseId() {
    return fields.uncheckedText("id");
  }

  @Override
  public Fields json() {
    return body.get();
  }

  @Override
  public @Nullable String idempotencyKey() {
    return fields.has("key") ? IdempotencyKey.parse(fields.uncheckedText("key")) : null;
  }

  @Override
  public String publicUrl() {
    return batch.publicUrl();
  }

  @Override
  public <R> Future<Outcome<R>> ask(Command<R> command) {
    return commands.ask(command, deadline);
  }
}
