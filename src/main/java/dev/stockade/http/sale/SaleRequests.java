package dev.stockade.http.sale;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.ItemChange;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.inventory.StockChange;
import dev.stockade.json.CartJson;
import dev.stockade.json.Fields;
import dev.stockade.json.ItemJson;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads requests about sales into commands. */
final class SaleRequests {
  private static final List<String> RULES_AND_ITEMS =
      Stream.concat(Stream.of("items"), RuleRequests.MEMBERS.stream()).toList();

  private static final List<String> OF_AN_ITEM =
      withTraits("sku", "stock", "limitPerBuyer", "uses");
  private static final List<String> OF_AN_ITEM_CHANGE = withTraits("sku", "limitPerBuyer");
  private static final List<String> OF_A_STOCK_CHANGE =
      withTraits("sku", "delta", "create", "createOnly", "limitPerBuyer", "uses");

  private SaleRequests() {}

  static SaleDefinition definition(Fields body) {
    body.only(RULES_AND_ITEMS);
    return new SaleDefinition(
        RuleRequests.fromBody(body),
        items(
            body,
            (sku, item) ->
                new SaleDefinition.Item(
                    sku,
                    item.only(OF_AN_ITEM).number("stock", 0, Limits.STOCK),
                    limit(item),
                    uses(item),
                    ItemJson.readTraits(item))));
  }

  static Command.ChangeSale change(
      String sale, Fields body, @Nullable String key, @Nullable String actor) {
    body.only(RULES_AND_ITEMS);
    return new Command.ChangeSale(
        sale,
        RuleRequests.named(body),
        RuleRequests.fromBody(body),
        body.has("items") ? items(body, SaleRequests::itemChange) : List.of(),
        key,
        actor);
  }

  static Command.ChangeStock changeStock(
      String sale, Fields body, @Nullable String key, @Nullable String actor) {
    body.only("items", "reason");
    return new Command.ChangeStock(
        sale, items(body, SaleRequests::stockChange), body.optionalText("reason"), key, actor);
  }

  private static ItemChange itemChange(String sku, Fields item) {
    if (item.names("stock")) {
      throw item.invalid("stock", "cannot be patched: POST a delta to stock-changes");
    }
    if (item.names("uses")) {
      throw item.invalid("uses", "is fixed when the item is created");
    }
    item.only(OF_AN_ITEM_CHANGE);
    Set<ItemChange.Field> named = EnumSet.allOf(ItemChange.Field.class);
    named.removeIf(field -> !item.names(field.word()));
    if (named.isEmpty()) {
      throw item.invalid(
          "limitPerBuyer",
          "is required, or else name, paused or capacityOnly; null lifts the limit");
    }
    return new ItemChange(sku, named, limit(item), ItemJson.readTraits(item));
  }

  private static StockChange stockChange(String sku, Fields item) {
    item.only(OF_A_STOCK_CHANGE);
    boolean createOnly = item.isTrue("createOnly");
    boolean create = item.isTrue("create") || createOnly;
    if (item.has("limitPerBuyer") && !create) {
      throw item.invalid(
          "limitPerBuyer", "goes only with create: PATCH the sale to change a limit");
    }
    if (item.has("uses") && !create) {
      throw item.invalid("uses", "goes only with create: it is fixed when the item is created");
    }
    for (String trait : ItemJson.TRAITS) {
      if (item.has(trait) && !create) {
        throw item.invalid(trait, "goes only with create: PATCH the sale to change it");
      }
    }
    return new StockChange(
        sku,
        item.number("delta", -Limits.STOCK, Limits.STOCK),
        create,
        limit(item),
        uses(item),
        ItemJson.readTraits(item),
        createOnly);
  }

  private static <T> List<T> items(Fields body, BiFunction<String, Fields, T> read) {
    Set<String> seen = new HashSet<>();
    return body.objects(
        "items",
        Limits.SALE_ITEMS,
        item -> {
          String sku = item.text("sku");
          if (!seen.add(sku)) {
            throw item.invalid("sku", "repeats " + sku);
          }
          return read.apply(sku, item);
        });
  }

  private static List<String> withTraits(String... names) {
    return Stream.concat(Stream.of(names), ItemJson.TRAITS.stream()).toList();
  }

  private static Cart uses(Fields item) {
    return item.hasElements("uses") ? CartJson.read(item, "uses", Limits.USED_ITEMS) : Cart.EMPTY;
  }

  private static @Nullable Long limit(Fields fields) {
    return fields.optionalNumber("limitPerBuyer", 1, Limits.STOCK);
  }
}
