package dev.stockade.store;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.StockChange;
import dev.stockade.redis.Call;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.Script;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads sales and changes their rules and stock. */
public final class Sales {
  private static final Script READ = Script.load("read-sale");
  private static final Script CHANGE = Script.load("change-sale");
  private static final Script CHANGE_STOCK = Script.load("change-stock");

  private final StoreContext context;
  private final RedisClient redis;

  public Sales(StoreContext context) {
    this.context = context;
    redis = context.redis();
  }

  /** Live counts. They do not wait for replicas, so they can be watched during an outage. */
  Future<Outcome<Sale>> get(Command.GetSale get, Deadline deadline) {
    return read(get.sale(), get.skus().isEmpty() ? null : get.skus(), deadline);
  }

  /** The sale without its items. */
  Future<Outcome<Sale>> summary(String sale, Deadline deadline) {
    return read(sale, List.of(), deadline);
  }

  /** Every counter and the seq that they belong to, in a state that no failover takes back. */
  public Future<Outcome<Sale>> durableSnapshot(String sale, Deadline deadline) {
    return write(READ, sale, deadline, request -> request.arg("all"));
  }

  Future<Outcome<Page<Sale>>> list(Catalog catalog, Command.ListSales list, Deadline deadline) {
    return catalog
        .page(list.cursor(), list.limit() + 1, deadline)
        .compose(
            ids -> {
              String next = ids.size() > list.limit() ? ids.get(list.limit() - 1) : null;
              List<Future<Outcome<Sale>>> reads =
                  ids.stream().limit(list.limit()).map(id -> summary(id, deadline)).toList();
              return Future.all(reads)
                  .map(
                      all ->
                          Outcome.done(
                              new Page<>(
                                  reads.stream()
                                      .flatMap(
                                          read ->
                                              read.result()
                                                  .match(Stream::of, gone -> Stream.<Sale>empty()))
                                      .toList(),
                                  next)));
            });
  }

  Future<Outcome<Sale>> change(Command.ChangeSale change, Deadline deadline) {
    String requestId = Ids.random();
    String named = change.named().stream().map(Rules.Name::field).collect(Collectors.joining(" "));
    return write(
        CHANGE,
        change.sale(),
        deadline,
        request -> {
          request
              .arg(requestId)
              .arg(named)
              .arg(Format.encode(change.rules()))
              .arg(change.defaultMaxHold() ? 1 : 0);
          request.arg(Format.encodeLimits(change.items()));
          change
              .items()
              .forEach(
                  item ->
                      request.arg(item.sku()).arg(requireNonNullElse(item.limitPerBuyer(), 0L)));
        });
  }

  Future<Outcome<Sale>> changeStock(Command.ChangeStock change, Deadline deadline) {
    String requestId = change.key() == null ? Ids.random() : Ids.fingerprint("stock", change.key());
    String fingerprint =
        Ids.fingerprint(
            change.items().stream()
                .map(
                    item ->
                        item.sku()
                            + "\t"
                            + item.delta()
                            + "\t"
                            + item.create()
                            + "\t"
                            + item.limitPerBuyer())
                .sorted()
                .toArray(String[]::new));
    long total = change.items().stream().mapToLong(StockChange::delta).sum();
    return write(
        CHANGE_STOCK,
        change.sale(),
        deadline,
        request -> {
          request
              .arg(requestId)
              .arg(fingerprint)
              .arg(requireNonNullElse(change.reason(), ""))
              .arg(total);
          for (StockChange item : change.items()) {
            request
                .arg(item.sku())
                .arg(item.delta())
                .arg(item.create() ? 1 : 0)
                .arg(requireNonNullElse(item.limitPerBuyer(), 0L));
          }
        });
  }

  private Future<Outcome<Sale>> read(String sale, @Nullable List<String> skus, Deadline deadline) {
    Call call =
        context.call(
            READ,
            sale,
            request -> {
              request.arg(skus == null ? "all" : "only");
              if (skus != null) {
                skus.forEach(request::arg);
              }
            });
    return redis.plainly(call, deadline).map(reply -> SaleReply.read(sale, reply));
  }

  private Future<Outcome<Sale>> write(
      Script script, String sale, Deadline deadline, Consumer<Request> arguments) {
    return redis
        .durably(context.call(script, sale, arguments), deadline)
        .map(reply -> SaleReply.read(sale, reply));
  }
}
