package dev.stockade.store.sale;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.StockChange;
import dev.stockade.redis.Script;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.EventCodec;
import dev.stockade.store.format.NamedFields;
import dev.stockade.store.format.RulesCodec;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Changes a sale's rules and stock. */
public final class SaleChanges {
  private static final Script CHANGE = Script.load("sale/change");
  private static final Script CHANGE_STOCK = Script.load("sale/change-stock");

  private final StoreContext context;

  public SaleChanges(StoreContext context) {
    this.context = context;
  }

  public Future<Outcome<Sale>> change(Command.ChangeSale change, Deadline deadline) {
    String named =
        change.named().stream().sorted().map(Rule::field).collect(Collectors.joining(" "));
    byte[] rules = RulesCodec.encode(change.rules());
    byte[] limits = EventCodec.encodeLimits(change.items());
    // A shop may send one key with all its calls, so another change is another request.
    String requestId =
        change.key() == null
            ? Ids.random()
            : Ids.fingerprint(
                "rules",
                change.key(),
                named,
                HexFormat.of().formatHex(rules),
                HexFormat.of().formatHex(limits));
    String record =
        seedFor(change.rules())
            .text("requestId", requestId)
            .flag("keyed", change.key() != null)
            .text("named", named)
            .flag(
                "defaultMaxHold",
                change.named().contains(Rule.MAX_HOLD_SECONDS)
                    && !change.rules().values().containsKey(Rule.MAX_HOLD_SECONDS))
            .text("actor", change.actor())
            .encoded();
    return write(
        CHANGE,
        change.sale(),
        request -> {
          request.arg(record).arg(rules).arg(limits);
          change
              .items()
              .forEach(
                  item ->
                      request.arg(item.sku()).arg(requireNonNullElse(item.limitPerBuyer(), 0L)));
        },
        deadline);
  }

  public Future<Outcome<Sale>> changeStock(Command.ChangeStock change, Deadline deadline) {
    String record =
        new NamedFields()
            .text(
                "requestId",
                change.key() == null ? Ids.random() : Ids.fingerprint("stock", change.key()))
            .text(
                "fingerprint",
                Ids.fingerprint(
                    change.items().stream()
                        .map(SaleChanges::essence)
                        .sorted()
                        .toArray(String[]::new)))
            .text("reason", change.reason())
            .text("actor", change.actor())
            .number("sum", change.items().stream().mapToLong(StockChange::delta).sum())
            .encoded();
    return write(
        CHANGE_STOCK,
        change.sale(),
        request -> {
          request.arg(record);
          for (StockChange item : change.items()) {
            request
                .arg(item.sku())
                .arg(item.delta())
                .arg(item.createOnly() ? "must" : item.create() ? "may" : "");
            request
                .arg(requireNonNullElse(item.limitPerBuyer(), 0L))
                .arg(CartCodec.encode(item.uses()));
          }
        },
        deadline);
  }

  /** The start of a request's record. The script uses the seed only for a queue that is new. */
  static NamedFields seedFor(Rules rules) {
    if (!rules.hasQueue()) {
      return new NamedFields();
    }
    String seed = Ids.seed();
    return new NamedFields().text("seed", seed).text("commitment", Ids.commitment(seed));
  }

  // Its digest is stored, so for an item that uses nothing this text must stay as it is.
  private static String essence(StockChange item) {
    String plain =
        item.sku() + "\t" + item.delta() + "\t" + item.create() + "\t" + item.limitPerBuyer();
    return item.uses().isEmpty() ? plain : plain + "\t" + CartCodec.encode(item.uses().sorted());
  }

  private Future<Outcome<Sale>> write(
      Script script, String sale, Consumer<Request> arguments, Deadline deadline) {
    return context
        .durably(script, sale, arguments, deadline)
        .map(reply -> SaleReply.read(sale, reply));
  }
}
