package dev.stockade.http.sale;

import dev.stockade.csv.Choices;
import dev.stockade.csv.StockFile;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.RefusalReplies;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.json.Fields;
import dev.stockade.json.JsonOutput;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates a sale from JSON or from a stock file, or only shows what it would create. */
final class SaleCreation {
  private static final String DRY_RUN = "dryRun";
  private static final List<String> FILE_PARAMETERS =
      Stream.of(RuleRequests.PARAMETERS, StockFileUpload.PARAMETERS, List.of(DRY_RUN))
          .flatMap(List::stream)
          .toList();

  /** A definition, and the stock file that it came from, if it did. */
  private record Upload(SaleDefinition definition, @Nullable StockFile file) {
    Reply reply(int status, Sale sale, JsonOutput.Members first) {
      return Reply.json(
          status,
          out -> {
            first.write(out);
            SaleJson.write(out, sale);
            List<String> skus = definition.items().stream().map(SaleDefinition.Item::sku).toList();
            List<String> warnings = new ArrayList<>(SaleJson.nearMatchWarnings(sale, skus));
            warnings.addAll(SaleJson.queueWarnings(sale.rules().values().keySet(), sale));
            if (file != null) {
              StockFileUpload.write(out, file);
              warnings.addAll(file.warnings());
            }
            out.warnings(warnings);
          });
    }
  }

  private SaleCreation() {}

  static Future<Reply> answer(Exchange exchange) {
    String sale = exchange.sale();
    Fields query = exchange.query();
    boolean dryRun = query.isTrue(DRY_RUN);
    return read(exchange, query)
        .compose(
            upload -> dryRun ? preview(exchange, sale, upload) : create(exchange, sale, upload),
            cause ->
                cause instanceof StockFileUpload.RefusedException refused
                    ? Future.succeededFuture(refused.reply())
                    : Future.failedFuture(cause));
  }

  private static Future<Upload> read(Exchange exchange, Fields query) {
    if (!exchange.http().parsedHeaders().contentType().value().equalsIgnoreCase("text/csv")) {

      query.only(DRY_RUN);
      return exchange.offLoop(() -> new Upload(SaleRequests.definition(exchange.json()), null));
    }
    Rules rules = RuleRequests.fromQuery(query.only(FILE_PARAMETERS));
    Choices choices = StockFileUpload.choices(query);
    return exchange.offLoop(
        () -> {
          StockFile file = StockFileUpload.read(exchange.body().getBytes(), choices);
          return new Upload(new SaleDefinition(rules, file.items()), file);
        });
  }

  private static Future<Reply> create(Exchange exchange, String sale, Upload upload) {
    return exchange.ask(
        new Command.CreateSale(sale, upload.definition(), exchange.caller().actor()),
        creation -> upload.reply(creation.isNew() ? 201 : 200, creation.sale(), out -> {}));
  }

  private static Future<Reply> preview(Exchange exchange, String id, Upload upload) {
    // Nothing is decided by this sale's times, so the instance's own clock will do.
    Sale sale = Sale.untouched(id, upload.definition(), Instant.now());
    // Naming one SKU spares Redis from reading them all.
    Command.GetSale lookup = new Command.GetSale(id, List.of(sale.items().get(0).sku()));
    Function<Boolean, Reply> preview =
        exists -> upload.reply(200, sale, out -> out.flag(DRY_RUN, true).flag("exists", exists));
    return exchange
        .inventory()
        .ask(lookup, exchange.deadline())
        .map(
            existing ->
                existing.isRefusedWith(Refusal.Code.SALE_NOT_FOUND)
                    ? preview.apply(false)
                    : existing.match(found -> preview.apply(true), RefusalReplies::of));
  }
}
