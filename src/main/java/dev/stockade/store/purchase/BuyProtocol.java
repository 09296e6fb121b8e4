package dev.stockade.store.purchase;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Receipt;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.Setup;
import dev.stockade.store.batch.Protocol;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredRecord;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Speaks to purchase/buy.lua. */
public final class BuyProtocol implements Protocol<Command.Buy, Receipt> {
  private static final Script SCRIPT = Script.loadAwareOfFullMemory("purchase/buy");
  private static final byte[] NONE = {};

  /** What the requests of a crowd have in common, so that Lua looks at it once. */
  private record Order(
      Cart cart,
      List<Cart> alternatives,
      boolean mayWait,
      boolean presale,
      boolean isPublic,
      boolean hasBuyer,
      int identities,
      @Nullable String actor) {

    static Order of(Command.Buy buy, int identities) {
      Command.Terms terms = buy.terms();
      return new Order(
          buy.cart(),
          terms.odds().alternatives(),
          terms.mayWait(),
          terms.presale(),
          terms.isPublic(),
          buy.buyer() != null,
          identities,
          terms.actor());
    }

    void appendTo(Request request, Catalogue catalogue) {
      List<Cart> carts = cart.withAlternatives(alternatives);
      request.arg(
          new Packer()
              .flag(mayWait)
              .flag(presale)
              .flag(isPublic)
              .flag(hasBuyer)
              .number(1, identities)
              .field("actor", actor)
              .toBytes());
      request.arg(
          Refusals.firstUnknown(carts, catalogue) == null
              ? CartCodec.encode(carts, catalogue)
              : NONE);
    }
  }

  @Override
  public Script script() {
    return SCRIPT;
  }

  @Override
  public int weight(Command.Buy buy) {
    return Protocol.weightOf(buy.cart(), buy.terms().odds().alternatives());
  }

  /** Lua decides a run of equal orders at once, so requests for one cart go together. */
  @Override
  public Object groupOf(Command.Buy buy) {
    return buy.cart();
  }

  @Override
  public Consumer<Request> pack(List<Command.Buy> buys, Setup setup) {
    List<Order> orders = new ArrayList<>();
    byte[] runLengths = new byte[buys.size()];
    Packer lots = new Packer();
    List<byte[]> bodies = new ArrayList<>(buys.size());
    List<byte[]> owners = new ArrayList<>(buys.size());
    for (Command.Buy buy : buys) {
      Command.Terms terms = buy.terms();
      String buyer = buy.buyer();
      int weight = terms.odds().weight();
      List<String> identities =
          terms.identities().size() < 2
              ? terms.identities()
              : terms.identities().stream().distinct().toList();
      Order order = Order.of(buy, identities.size());
      if (orders.isEmpty() || !order.equals(orders.get(orders.size() - 1))) {
        orders.add(order);
      }
      runLengths[orders.size() - 1]++;
      lots.count(terms.mayWait() && buyer != null ? setup.lotOf(buyer, weight) : 0);

      byte[] buyerHash =
          buyer == null ? NONE : StoredRecord.Owners.packed(Ids.buyer(buy.sale(), buyer));
      if (buyer != null) {
        owners.add(buyerHash);
      }
      identities.forEach(identity -> owners.add(StoredRecord.Owners.packed(identity)));
      bodies.add(
          StoredRecord.encodeBody(
              buy.token(),
              weight,
              buyerHash,
              identities.isEmpty() ? NONE : StoredRecord.Owners.packed(identities),
              buyer,
              buy.reference()));
    }
    return request -> {
      request.arg(Arrays.copyOf(runLengths, orders.size())).arg(lots.toBytes());
      orders.forEach(order -> order.appendTo(request, setup.catalogue()));
      buys.forEach(buy -> request.arg(buy.id()));
      bodies.forEach(request::arg);
      owners.forEach(request::arg);
    };
  }

  @Override
  public Answers<Command.Buy, Receipt> read(Response reply, Setup setup) {
    return new BuyAnswers(reply, setup);
  }
}
