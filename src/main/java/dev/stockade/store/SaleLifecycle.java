package dev.stockade.store;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import io.vertx.core.Future;
import java.util.Base64;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Creates and deletes sales, keeping the catalog complete. A creation lists the sale before and
 * after, and a deletion looks again after unlisting it: however the two interleave, a sale that
 * exists ends up listed.
 */
final class SaleLifecycle {
  private static final Script CREATE = Script.load("create-sale");
  private static final Script DELETE = Script.load("delete-sale");

  private final StoreContext context;
  private final Catalog catalog;
  private final Sales sales;

  SaleLifecycle(StoreContext context, Catalog catalog, Sales sales) {
    this.context = context;
    this.catalog = catalog;
    this.sales = sales;
  }

  Future<Outcome<Command.Creation>> create(Command.CreateSale create, Deadline deadline) {
    String sale = create.sale();
    return context
        .vertx()
        .executeBlocking(() -> creation(create), false)
        .compose(
            call ->
                catalog
                    .add(sale, deadline)
                    .recover(cause -> Future.failedFuture(StoreFaults.nothingDone(cause)))
                    .compose(listed -> context.redis().durably(call, deadline)))
        .compose(
            reply -> catalog.add(sale, deadline).transform(again -> Future.succeededFuture(reply)))
        .map(reply -> SaleReply.readCreation(create, reply));
  }

  // Off the event loop, since it sorts, hashes and packs up to 10,000 items.
  private Call.OfScript creation(Command.CreateSale create) {
    List<SaleDefinition.Item> items = create.definition().items();
    byte[] rules = Format.encode(create.definition().rules());
    byte[] sortedItems =
        Format.encodeItems(
            items.stream().sorted(Comparator.comparing(SaleDefinition.Item::sku)).toList());
    String fingerprint =
        Ids.fingerprint(
            HexFormat.of().formatHex(rules), Base64.getEncoder().encodeToString(sortedItems));
    String requestId = Ids.random();
    long stock = items.stream().mapToLong(SaleDefinition.Item::stock).sum();
    byte[] eventItems = Format.encodeItems(items);
    List<byte[]> stored =
        IntStream.range(0, items.size()).mapToObj(i -> Format.encode(items.get(i), i)).toList();
    return context.call(
        CREATE,
        create.sale(),
        request -> {
          request.arg(requestId).arg(fingerprint).arg(rules).arg(stock).arg(eventItems);
          for (int i = 0; i < items.size(); i++) {
            request.arg(items.get(i).sku()).arg(stored.get(i));
          }
        });
  }

  Future<Outcome<Command.Deletion>> delete(Command.DeleteSale delete, Deadline deadline) {
    return sales
        .summary(delete.sale(), deadline)
        .compose(
            found ->
                found.match(
                    sale -> deleteExactly(sale, delete.force(), deadline),
                    refusal -> Future.succeededFuture(Outcome.<Command.Deletion>refused(refusal))))
        .compose(
            outcome ->
                outcome.match(deleted -> true, SaleLifecycle::isGone)
                    ? unlist(delete.sale(), deadline)
                        .transform(any -> Future.succeededFuture(outcome))
                    : Future.succeededFuture(outcome));
  }

  private Future<Outcome<Command.Deletion>> deleteExactly(
      Sale sale, boolean force, Deadline deadline) {
    Future<List<String>> sinks =
        force ? Future.succeededFuture(List.of()) : catalog.sinks(deadline);
    Outcome<Command.Deletion> deleted = Outcome.done(new Command.Deletion(sale.id()));
    return sinks
        .map(
            ids ->
                context.call(
                    DELETE,
                    sale.id(),
                    request -> {
                      request.arg(sale.createdAt().toEpochMilli()).arg(force ? 1 : 0);
                      ids.forEach(request::arg);
                    }))
        .compose(call -> context.redis().durably(call, deadline))
        // Not finding the sale that was just seen means that an earlier attempt deleted it.
        .map(
            reply ->
                Refusals.orElse(reply, ok -> ok)
                    .match(
                        ok -> deleted,
                        refusal -> isGone(refusal) ? deleted : Outcome.refused(refusal)));
  }

  private Future<?> unlist(String sale, Deadline deadline) {
    return catalog
        .remove(sale, deadline)
        .transform(any -> sales.summary(sale, deadline))
        .compose(
            found ->
                found.match(back -> false, SaleLifecycle::isGone)
                    ? Future.succeededFuture()
                    : catalog.add(sale, deadline).mapEmpty());
  }

  private static boolean isGone(Refusal refusal) {
    return refusal.code() == Refusal.Code.SALE_NOT_FOUND;
  }
}
