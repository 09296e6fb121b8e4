package dev.stockade.store.format;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.Action;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.ItemChange;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.Rule;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.inventory.StockChange;
import java.util.Base64;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The digests by which a sale recognises a request that it has seen. They are stored, and cannot be
 * worked out again, since the keys are not. So for any request that a release accepted, what goes
 * into its digest must never change.
 */
public final class Fingerprints {
  private static final Set<Rule> FIRST_RULES = EnumSet.range(Rule.PAUSED, Rule.CHECKOUT_URL);

  private Fingerprints() {}

  /** Of a sale's definition. The order of its items and their names play no part. */
  public static String of(SaleDefinition definition) {
    List<SaleDefinition.Item> sorted =
        definition.items().stream().sorted(Comparator.comparing(SaleDefinition.Item::sku)).toList();
    Packer counts =
        new Packer()
            .list(
                sorted,
                (out, item) ->
                    out.text(item.sku()).count(item.stock()).limit(item.limitPerBuyer()));
    StringBuilder items = new StringBuilder(Base64.getEncoder().encodeToString(counts.toBytes()));
    for (SaleDefinition.Item item : sorted) {
      if (!item.uses().isEmpty()) {
        items.append("uses:" + item.sku() + '\u001f' + text(item.uses()) + '\u001e');
      }
      items.append(
          text(
              item.sku(),
              new ItemTraits(null, item.traits().paused(), item.traits().capacityOnly())));
    }
    return Ids.fingerprint(hex(RulesCodec.encode(definition.rules())), items.toString());
  }

  /**
   * The id of a change of rules. A shop may send one key with all its calls, so another change is
   * another request.
   */
  public static String requestId(Command.ChangeSale change, String key) {
    // Removing the queue names all of its rules, however many a release has.
    boolean removesQueue = change.named().contains(Rule.QUEUE) && !change.rules().hasQueue();
    String named =
        change.named().stream()
            .filter(
                rule ->
                    !removesQueue || rule.scope() != Rule.Scope.QUEUE || FIRST_RULES.contains(rule))
            .sorted()
            .map(Rule::field)
            .collect(Collectors.joining(" "));
    Packer items =
        new Packer()
            .list(
                change.items(),
                (out, item) -> {
                  out.text(item.sku()).limit(item.limitPerBuyer());
                  if (!item.named().equals(Set.of(ItemChange.Field.LIMIT_PER_BUYER))) {
                    Catalogue.pack(
                        out.text(EnumSet.copyOf(item.named()).toString()), item.traits());
                  }
                });
    return Ids.fingerprint(
        "rules", key, named, hex(RulesCodec.encode(change.rules())), hex(items.toBytes()));
  }

  /** Of a stock change's items, in any order. */
  public static String of(List<StockChange> items) {
    return Ids.fingerprint(items.stream().map(Fingerprints::text).sorted().toArray(String[]::new));
  }

  public static String of(Action.Refund refund) {
    return Ids.fingerprint(text(refund.items()), Boolean.toString(refund.restock()));
  }

  /** Of a new cart and its alternatives. */
  public static String ofCarts(List<Cart> carts) {
    return Ids.fingerprint(carts.stream().map(Fingerprints::text).toArray(String[]::new));
  }

  private static String text(StockChange item) {
    String plain =
        item.sku() + "\t" + item.delta() + "\t" + item.create() + "\t" + item.limitPerBuyer();
    return (item.uses().isEmpty() ? plain : plain + "\t" + text(item.uses()))
        + text(item.sku(), item.traits());
  }

  private static String text(String sku, ItemTraits traits) {
    return traits.equals(ItemTraits.NONE)
        ? ""
        : String.join(
            "\u001d",
            "",
            sku,
            requireNonNullElse(traits.name(), ""),
            traits.paused() + " " + traits.capacityOnly());
  }

  private static String text(Cart cart) {
    return cart.sorted().lines().stream()
        .map(line -> line.sku() + "\t" + line.quantity() + "\n")
        .collect(Collectors.joining());
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }
}
