package dev.stockade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.config.LogFlags;
import dev.stockade.csv.Choices;
import dev.stockade.csv.Column;
import dev.stockade.inventory.Limits;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Sends a stock file as it is. The service reads it and checks the rules, as for any client. */
@Command(
    name = "import",
    description =
        "Creates a sale from a shop's export, or any CSV file with the columns sku and stock.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class ImportCommand implements Callable<Integer> {
  private static final int MOST_BYTES = 4 * 1024 * 1024;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "SALE", description = "The new sale's id.")
  private String sale = "";

  @Parameters(index = "1", paramLabel = "FILE.csv", description = "The stock file.")
  private File file = new File("");

  @Mixin private RuleFlags rules = new RuleFlags();

  @Option(names = "--sku-column", paramLabel = "HEADING", description = "The column of SKUs.")
  private @Nullable String skuColumn;

  @Option(names = "--stock-column", paramLabel = "HEADING", description = "The column of stock.")
  private @Nullable String stockColumn;

  @Option(
      names = "--limit-column",
      paramLabel = "HEADING",
      description = "The column of limits per buyer.")
  private @Nullable String limitColumn;

  @Option(
      names = "--name-column",
      paramLabel = "HEADING",
      description = "The column of the names that buyers see, or none.")
  private @Nullable String nameColumn;

  @Option(
      names = "--where",
      paramLabel = "HEADING=VALUE",
      description = "Keeps the matching rows, as in Location=Main. May be repeated.")
  private List<String> where = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of a file with no byte order mark, such as windows-1252. Default: UTF-8.")
  private @Nullable String encoding;

  @Option(names = "--dry-run", description = "Shows the sale and every item, and creates nothing.")
  private boolean dryRun;

  @Mixin private ServiceFlags service = new ServiceFlags();
  @Mixin LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    HttpRequest.Builder request =
        service
            .request("/v1/sales/" + Limits.saleId(sale) + query())
            .header("Content-Type", "text/csv")
            .PUT(HttpRequest.BodyPublishers.ofByteArray(readFile()));
    PrintWriter out = spec.commandLine().getOut();
    ImportReport report = new ImportReport(service.send(request), out);
    if (dryRun) {
      report.printPreview();
    } else {
      report.printCreated(service.urls().get(0));
    }
    out.flush();
    return 0;
  }

  private byte[] readFile() throws IOException {
    // Unlike Files, this names the cause when the file is missing, unreadable or a folder.
    try (InputStream input = new FileInputStream(file)) {
      byte[] bytes = input.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IOException(
            file + " is larger than 4 MiB. Remove the columns that a sale does not need.");
      }
      return bytes;
    }
  }

  private String query() {
    StringJoiner query = new StringJoiner("&", "?", "");
    rules.given().forEach((rule, value) -> add(query, rule.field(), value));
    add(query, Column.SKU.parameter(), skuColumn);
    add(query, Column.STOCK.parameter(), stockColumn);
    add(query, Column.LIMIT.parameter(), limitColumn);
    add(query, Column.NAME.parameter(), nameColumn);
    where.forEach(condition -> add(query, Choices.WHERE, condition));
    add(query, Choices.ENCODING, encoding);
    add(query, "dryRun", dryRun);
    return query.toString();
  }

  private static void add(StringJoiner query, String name, @Nullable Object value) {
    if (value != null) {
      query.add(name + "=" + URLEncoder.encode(value.toString(), UTF_8));
    }
  }
}
