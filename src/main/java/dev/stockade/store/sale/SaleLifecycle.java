package dev.stockade.store.sale;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.Setup;
import dev.stockade.store.Snapshot;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.EventCodec;
import dev.stockade.store.format.Fingerprints;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.RulesCodec;
import dev.stockade.store.format.StoredItem;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.redis.client.Response;
import java.util.List;

/**
 * Creates and deletes sales, keeping the registry complete. A creation lists the sale before and
 * after, and a deletion looks again after unlisting it: however the two interleave, a sale that
 * exists ends up listed.
 */
public final class SaleLifecycle {
  private static final Script CREATE = Script.load("sale/create");
  private static final Script DELETE = Script.load("sale/delete");

  private record Packed(Catalogue catalogue, Buffer fields) {}

  private final StoreContext context;
  private final SaleRegistry registry;
  private final Sales sales;

  public SaleLifecycle(StoreContext context, Sales sales) {
    this.context = context;
    this.sales = sales;
    registry = new SaleRegistry(context);
  }

  public Future<Outcome<Command.Creation>> create(Command.CreateSale create, Deadline deadline) {
    return context
        .vertx()
        .executeBlocking(() -> pack(create), false)
        .compose(packed -> create(create, packed, deadline));
  }

  private Future<Outcome<Command.Creation>> create(
      Command.CreateSale create, Packed packed, Deadline deadline) {
    String sale = create.sale();
    return registry
        .add(sale, deadline)
        .recover(cause -> Future.failedFuture(StoreFaults.nothingDone(cause)))
        .compose(
            listed ->
                context
                    .calls()
                    .run(
                        CREATE,
                        sale,
                        Durability.DURABLE,
                        call -> call.arg(packed.fields()),
                        deadline))
        .compose(
            reply -> registry.add(sale, deadline).transform(again -> Future.succeededFuture(reply)))
        .map(
            reply ->
                Refusals.orElse(reply, snapshot -> created(create, packed.catalogue(), snapshot)));
  }

  /** The reply leaves the items out when they are just as defined. */
  private Command.Creation created(Command.CreateSale create, Catalogue catalogue, Response reply) {
    String word = reply.get(reply.size() - 1).toString();
    if (word.equals("lost")) {
      context.calls().reportLoss(create.sale());
    }
    Snapshot snapshot = Snapshot.read(create.sale(), reply, null);
    boolean isAsDefined = snapshot.items().isEmpty();
    context.calls().remember(isAsDefined ? snapshot.setup().with(catalogue) : snapshot.setup());
    return new Command.Creation(
        isAsDefined ? snapshot.whole(create.definition().untouchedItems()) : snapshot.whole(),
        !word.equals("found"));
  }

  // Off the event loop, since it sorts, hashes and packs up to 10,000 items.
  private static Packed pack(Command.CreateSale create) {
    SaleDefinition definition = create.definition();
    Rules rules = definition.rules();
    Catalogue catalogue = Catalogue.of(definition.items());
    Packer items = new Packer();
    for (SaleDefinition.Item item : definition.items()) {
      StoredItem.untouched(catalogue, catalogue.get(item.sku()), item.stock()).encode(items);
    }
    Packer request =
        new Packer()
            .field("requestId", Ids.random())
            .field("fingerprint", Fingerprints.of(definition))
            .field("rules", RulesCodec.encode(rules))
            .field("terms", RulesCodec.encodeTerms(rules))
            .field("items", items.toBytes())
            .field("stock", definition.items().stream().mapToLong(SaleDefinition.Item::stock).sum())
            .field("event", EventCodec.saleCreated(definition.items(), create.actor()));
    SaleChanges.withEntries(request, catalogue.entries(), catalogue);
    byte[] fields = (rules.hasQueue() ? SaleChanges.withNewSeed(request) : request).toBytes();
    return new Packed(catalogue, Buffer.buffer(fields));
  }

  public Future<Outcome<Command.Deletion>> delete(Command.DeleteSale delete, Deadline deadline) {
    return delete(delete, delete.force() ? "force" : "unused", deadline);
  }

  /** Deletes a sale whose deleteAfterSeconds have passed, if it is no longer in use. */
  public Future<Outcome<Command.Deletion>> deleteIfDue(String sale) {
    return delete(new Command.DeleteSale(sale, null, false), "due", context.redis().newDeadline());
  }

  private Future<Outcome<Command.Deletion>> delete(
      Command.DeleteSale delete, String condition, Deadline deadline) {
    return Refusals.then(
            sales.summary(delete.sale(), deadline),
            found -> deleteExactly(found.setup(), delete, condition, deadline))
        .compose(
            outcome ->
                outcome instanceof Outcome.Done || isGone(outcome)
                    ? unlist(delete.sale(), deadline)
                        .transform(any -> Future.succeededFuture(outcome))
                    : Future.succeededFuture(outcome));
  }

  private Future<Outcome<Command.Deletion>> deleteExactly(
      Setup sale, Command.DeleteSale delete, String condition, Deadline deadline) {
    if (delete.createdAt() != null && !delete.createdAt().equals(sale.createdAt())) {
      return Future.succeededFuture(Outcome.refused(Refusal.SALE_REPLACED));
    }
    Future<List<String>> sinks =
        delete.force() ? Future.succeededFuture(List.of()) : registry.sinks(deadline);
    Command.Deletion deletion = new Command.Deletion(delete.sale());
    return sinks
        .compose(
            ids ->
                context
                    .calls()
                    .run(
                        DELETE,
                        delete.sale(),
                        Durability.DURABLE,
                        request -> {
                          request.arg(sale.createdAt().toEpochMilli()).arg(condition);
                          ids.forEach(request::arg);
                        },
                        deadline))
        .map(reply -> Refusals.orElse(reply, ok -> deletion))
        // Not finding the sale that was just seen means that an earlier attempt deleted it.
        .map(outcome -> isGone(outcome) ? Outcome.done(deletion) : outcome);
  }

  private Future<?> unlist(String sale, Deadline deadline) {
    return registry
        .remove(sale, deadline)
        .transform(any -> sales.summary(sale, deadline))
        .compose(
            found ->
                isGone(found) ? Future.succeededFuture() : registry.add(sale, deadline).mapEmpty());
  }

  private static boolean isGone(Outcome<?> outcome) {
    return outcome.isRefusedWith(Refusal.Code.SALE_NOT_FOUND);
  }
}
