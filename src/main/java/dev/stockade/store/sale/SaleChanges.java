package dev.stockade.store.sale;

import static java.util.Objects.requireNonNull;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Sale;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.SaleCalls;
import dev.stockade.store.Setup;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Fingerprints;
import dev.stockade.store.format.Packer;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Changes a sale's rules and stock. Each request is planned against the sale's setup, and Lua
 * applies the plan.
 */
public final class SaleChanges {
  private static final Script CHANGE = Script.load("sale/change");
  private static final Script CHANGE_STOCK = Script.load("sale/change-stock");

  /** What a request comes to under one setup. */
  interface Plan {
    /** Adds the fields that its script takes. */
    Packer fields(Packer out);

    /**
     * Why the setup does not allow it at a time, or null. The script first looks whether it is a
     * repeat.
     */
    @Nullable Refusal refusalAt(Instant now);

    Catalogue catalogueAfter();
  }

  private final SaleCalls calls;

  public SaleChanges(StoreContext context) {
    calls = context.calls();
  }

  public Future<Outcome<Sale>> change(Command.ChangeSale change, Deadline deadline) {
    String key = change.key();
    byte[] request =
        withNewSeed(new Packer())
            .field("requestId", key == null ? Ids.random() : Fingerprints.requestId(change, key))
            .field("keyed", key != null)
            .toBytes();
    return apply(CHANGE, change.sale(), request, setup -> new RulesPlan(change, setup), deadline);
  }

  public Future<Outcome<Sale>> changeStock(Command.ChangeStock change, Deadline deadline) {
    byte[] request =
        new Packer()
            .field(
                "requestId",
                change.key() == null ? Ids.random() : Ids.fingerprint("stock", change.key()))
            .field("fingerprint", Fingerprints.of(change.items()))
            .toBytes();
    return apply(
        CHANGE_STOCK,
        change.sale(),
        request,
        setup -> new StockPlan(change, setup.catalogue()),
        deadline);
  }

  /** The script uses the seed only if the queue needs a new draw. */
  static Packer withNewSeed(Packer request) {
    String seed = Ids.seed();
    return request.field("seed", seed).field("commitment", Ids.commitment(seed));
  }

  /** The fields that add some entries to the stored catalogue, which then is {@code after}. */
  static Packer withEntries(Packer request, List<Catalogue.Entry> entries, Catalogue after) {
    return entries.isEmpty()
        ? request
        : request.field("entries", after.encode(entries)).field("shares", after.sharesCapacity());
  }

  private Future<Outcome<Sale>> apply(
      Script script, String sale, byte[] request, Function<Setup, Plan> plan, Deadline deadline) {
    return calls
        .runWithSetup(
            script,
            sale,
            Durability.DURABLE,
            setup -> {
              byte[] fields = plan.apply(setup).fields(new Packer().bytes(request)).toBytes();
              return call -> call.arg(fields).arg(setup.catalogueVersion());
            },
            deadline)
        .map(outcome -> outcome.flatMap(reply -> read(reply, plan)));
  }

  private Outcome<Sale> read(SaleCalls.Reply reply, Function<Setup, Plan> planning) {
    Response response = reply.response();
    if (Refusals.isSuccess(response)) {
      return Outcome.done(calls.learn(reply.setup().sale(), response, reply.setup()).whole());
    }
    Plan plan = planning.apply(reply.setup());
    return Outcome.refused(
        response.get(0).toString().equals("refused")
            ? requireNonNull(plan.refusalAt(Refusals.time(response.get(1))))
            : Refusals.read(response, plan.catalogueAfter()));
  }
}
