package dev.stockade.store.sale;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import dev.stockade.store.format.EventCodec;
import dev.stockade.store.format.ItemCodec;
import dev.stockade.store.format.RulesCodec;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import java.util.Base64;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Creates and deletes sales, keeping the catalog complete. A creation lists the sale before and
 * after, and a deletion looks again after unlisting it: however the two interleave, a sale that
 * exists ends up listed.
 */
public final class SaleLifecycle {
  private static final Script CREATE = Script.load("sale/create");
  private static final Script DELETE = Script.load("sale/delete");

  private final StoreContext context;
  private final Catalog catalog;
  private final Sales sales;

  public SaleLifecycle(StoreContext context, Sales sales) {
    this.context = context;
    this.sales = sales;
    catalog = new Catalog(context);
  }

  public Future<Outcome<Command.Creation>> create(Command.CreateSale create, Deadline deadline) {
    String sale = create.sale();
    return context
        .vertx()
        .executeBlocking(() -> creation(create), false)
        .compose(
            arguments ->
                catalog
                    .add(sale, deadline)
                    .recover(cause -> Future.failedFuture(StoreFaults.nothingDone(cause)))
                    .compose(listed -> context.durably(CREATE, sale, arguments, deadline)))
        .compose(
            reply -> catalog.add(sale, deadline).transform(again -> Future.succeededFuture(reply)))
        .map(reply -> SaleReply.readCreation(create, reply));
  }

  // Off the event loop, since it sorts, hashes and packs up to 10,000 items.
  private static Consumer<Request> creation(Command.CreateSale create) {
    SaleDefinition definition = create.definition();
    List<SaleDefinition.Item> items = definition.items();
    String record =
        SaleChanges.seedFor(definition.rules())
            .text("requestId", Ids.random())
            .text("fingerprint", fingerprint(definition))
            .number("stock", items.stream().mapToLong(SaleDefinition.Item::stock).sum())
            .text("actor", create.actor())
            .encoded();
    byte[] rules = RulesCodec.encode(definition.rules());
    byte[] eventItems = EventCodec.encodeItems(items);
    String uses = EventCodec.encodeUses(items);
    List<byte[]> stored =
        IntStream.range(0, items.size()).mapToObj(i -> ItemCodec.encode(items.get(i), i)).toList();
    return request -> {
      request.arg(record).arg(rules).arg(eventItems).arg(uses);
      for (int i = 0; i < items.size(); i++) {
        request.arg(items.get(i).sku()).arg(stored.get(i));
      }
    };
  }

  // It is stored, so for a definition that format 1 can hold it must stay as it is.
  private static String fingerprint(SaleDefinition definition) {
    List<SaleDefinition.Item> sorted =
        definition.items().stream()
            .map(
                item ->
                    new SaleDefinition.Item(
                        item.sku(), item.stock(), item.limitPerBuyer(), item.uses().sorted()))
            .sorted(Comparator.comparing(SaleDefinition.Item::sku))
            .toList();
    return Ids.fingerprint(
        HexFormat.of().formatHex(RulesCodec.encode(definition.rules())),
        Base64.getEncoder().encodeToString(EventCodec.encodeItems(sorted))
            + EventCodec.encodeUses(sorted));
  }

  public Future<Outcome<Command.Deletion>> delete(Command.DeleteSale delete, Deadline deadline) {
    return Refusals.then(
            sales.summary(delete.sale(), deadline), sale -> deleteExactly(sale, delete, deadline))
        .compose(
            outcome ->
                outcome instanceof Outcome.Done || isGone(outcome)
                    ? unlist(delete.sale(), deadline)
                        .transform(any -> Future.succeededFuture(outcome))
                    : Future.succeededFuture(outcome));
  }

  private Future<Outcome<Command.Deletion>> deleteExactly(
      Sale sale, Command.DeleteSale delete, Deadline deadline) {
    if (delete.createdAt() != null && !delete.createdAt().equals(sale.createdAt())) {
      return Future.succeededFuture(Outcome.refused(Refusal.SALE_REPLACED));
    }
    Future<List<String>> sinks =
        delete.force() ? Future.succeededFuture(List.of()) : catalog.sinks(deadline);
    Command.Deletion deletion = new Command.Deletion(sale.id());
    return sinks
        .compose(
            ids ->
                context.durably(
                    DELETE,
                    sale.id(),
                    request -> {
                      request.arg(sale.createdAt().toEpochMilli()).arg(delete.force() ? 1 : 0);
                      ids.forEach(request::arg);
                    },
                    deadline))
        .map(reply -> Refusals.orElse(reply, ok -> deletion))
        // Not finding the sale that was just seen means that an earlier attempt deleted it.
        .map(outcome -> isGone(outcome) ? Outcome.done(deletion) : outcome);
  }

  private Future<?> unlist(String sale, Deadline deadline) {
    return catalog
        .remove(sale, deadline)
        .transform(any -> sales.summary(sale, deadline))
        .compose(
            found ->
                isGone(found) ? Future.succeededFuture() : catalog.add(sale, deadline).mapEmpty());
  }

  private static boolean isGone(Outcome<?> outcome) {
    return outcome.isRefusedWith(Refusal.Code.SALE_NOT_FOUND);
  }
}
