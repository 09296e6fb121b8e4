package dev.stockade.http.sale;

import dev.stockade.http.json.Fields;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.ItemLimit;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.inventory.StockChange;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads requests about sales into commands. */
final class SaleRequests {
  static final List<String> RULES =
      Arrays.stream(Rules.Name.values()).map(Rules.Name::field).toList();
  private static final List<String> RULES_AND_ITEMS =
      Stream.concat(Stream.of("items"), RULES.stream()).toList();

  private SaleRequests() {}

  static SaleDefinition definition(Fields body) {
    body.only(RULES_AND_ITEMS);
    return new SaleDefinition(
        rules(body),
        items(
            body,
            (sku, item) ->
                new SaleDefinition.Item(
                    sku,
                    item.only("sku", "stock", "limitPerBuyer").number("stock", 0, Limits.STOCK),
                    limit(item))));
  }

  /** The rules in a body or a query, with defaults for those that are absent or null. */
  static Rules rules(Fields fields) {
    long hold = fields.number("holdSeconds", 0, Limits.HOLD_SECONDS, Rules.DEFAULT_HOLD_SECONDS);
    long maxHold =
        fields.number("maxHoldSeconds", 0, Limits.HOLD_SECONDS, Rules.defaultMaxHoldSeconds(hold));
    return new Rules(
        fields.isTrue("paused"),
        fields.optionalTime("opensAt"),
        fields.optionalTime("closesAt"),
        limit(fields),
        hold,
        maxHold);
  }

  static Command.ChangeSale change(String sale, Fields body) {
    body.only(RULES_AND_ITEMS);
    Set<Rules.Name> named =
        Arrays.stream(Rules.Name.values())
            .filter(rule -> body.names(rule.field()))
            .collect(Collectors.toSet());
    boolean defaultMaxHold = body.names("maxHoldSeconds") && !body.has("maxHoldSeconds");
    return new Command.ChangeSale(
        sale,
        named,
        rules(body),
        defaultMaxHold,
        body.has("items") ? items(body, SaleRequests::itemLimit) : List.of());
  }

  static Command.ChangeStock changeStock(String sale, Fields body, @Nullable String key) {
    body.only("items", "reason");
    return new Command.ChangeStock(
        sale, items(body, SaleRequests::stockChange), body.optionalText("reason"), key);
  }

  private static ItemLimit itemLimit(String sku, Fields item) {
    if (item.names("stock")) {
      throw item.invalid("stock", "cannot be patched: POST a delta to stock-changes");
    }
    if (!item.only("sku", "limitPerBuyer").names("limitPerBuyer")) {
      throw item.invalid("limitPerBuyer", "is required; null lifts the limit");
    }
    return new ItemLimit(sku, limit(item));
  }

  private static StockChange stockChange(String sku, Fields item) {
    item.only("sku", "delta", "create", "limitPerBuyer");
    if (item.has("limitPerBuyer") && !item.isTrue("create")) {
      throw item.invalid(
          "limitPerBuyer", "goes only with create: PATCH the sale to change a limit");
    }
    return new StockChange(
        sku, item.number("delta", -Limits.STOCK, Limits.STOCK), item.isTrue("create"), limit(item));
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

  private static @Nullable Long limit(Fields fields) {
    return fields.optionalNumber("limitPerBuyer", 1, Limits.STOCK);
  }
}
