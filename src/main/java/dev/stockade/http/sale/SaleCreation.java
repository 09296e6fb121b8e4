package dev.stockade.http.sale;

import dev.stockade.csv.StockFile;
import dev.stockade.http.json.Fields;
import dev.stockade.http.json.JsonOutput;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.SaleDefinition;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates a sale from JSON or from a stock file, or only shows what it would create. */
final class SaleCreation {
  private static final String DRY_RUN = "dryRun";
  private static final List<String> FILE_PARAMETERS =
      Stream.concat(SaleRequests.RULES.stream(), Stream.of(DRY_RUN)).toList();

  /** Only a stock file has columns. */
  private record Upload(SaleDefinition definition, @Nullable List<String> ignoredColumns) {
    Reply reply(int status, JsonOutput.Members sale) {
      Buffer json = JsonOutput.object(sale);
      return Reply.of(
          status,
          "application/json",
          ignoredColumns == null
              ? json
              : json.toJsonObject().put("ignoredColumns", ignoredColumns).toBuffer());
    }
  }

  private SaleCreation() {}

  static Future<Reply> answer(Exchange exchange) {
    String sale = exchange.sale();
    Fields query = exchange.query();
    boolean dryRun = query.isTrue(DRY_RUN);
    return read(exchange, query)
        .compose(
            upload -> dryRun ? preview(exchange, sale, upload) : create(exchange, sale, upload));
  }

  private static Future<Upload> read(Exchange exchange, Fields query) {
    if (!exchange.http().parsedHeaders().contentType().value().equalsIgnoreCase("text/csv")) {
      query.only(DRY_RUN);
      return exchange.offLoop(() -> new Upload(SaleRequests.definition(exchange.json()), null));
    }
    Rules rules = SaleRequests.rules(query.only(FILE_PARAMETERS));
    return exchange.offLoop(
        () -> {
          StockFile file = StockFile.read(exchange.body().getBytes());
          return new Upload(new SaleDefinition(rules, file.items()), file.ignoredColumns());
        });
  }

  private static Future<Reply> create(Exchange exchange, String sale, Upload upload) {
    return exchange.ask(
        new Command.CreateSale(sale, upload.definition()),
        creation ->
            upload.reply(
                creation.isNew() ? 201 : 200, out -> SaleJson.write(out, creation.sale())));
  }

  private static Future<Reply> preview(Exchange exchange, String id, Upload upload) {
    Sale sale = asIfCreated(id, upload.definition());
    // Naming one SKU spares Redis from reading them all.
    Command.GetSale lookup = new Command.GetSale(id, List.of(sale.items().get(0).sku()));
    return exchange
        .inventory()
        .ask(lookup, exchange.deadline())
        .map(existing -> existing.match(found -> true, notFound -> false))
        .map(
            exists ->
                upload.reply(
                    200,
                    out -> SaleJson.write(out.flag(DRY_RUN, true).flag("exists", exists), sale)));
  }

  /** Nothing is decided by this sale's times, so the instance's own clock will do. */
  private static Sale asIfCreated(String id, SaleDefinition definition) {
    List<Sale.Item> items =
        definition.items().stream()
            .map(
                item ->
                    new Sale.Item(item.sku(), new Counts(item.stock(), 0, 0), item.limitPerBuyer()))
            .toList();
    Counts totals = items.stream().map(Sale.Item::counts).reduce(Counts.ZERO, Counts::plus);
    Instant now = Instant.now();
    return new Sale(id, now, now, 0, definition.rules(), items.size(), totals, items);
  }
}
