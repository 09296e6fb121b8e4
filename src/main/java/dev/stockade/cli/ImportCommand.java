package dev.stockade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.config.LogFlags;
import dev.stockade.inventory.Limits;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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
        "Creates a sale from a CSV file with the columns sku, stock and, optionally, limit per buyer.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class ImportCommand implements Callable<Integer> {
  private static final int MOST_BYTES = 4 * 1024 * 1024;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "SALE", description = "The new sale's id.")
  private String sale = "";

  @Parameters(index = "1", paramLabel = "FILE.csv", description = "The stock file, in UTF-8.")
  private File file = new File("");

  @Option(
      names = "--opens-at",
      paramLabel = "TIME",
      description = "Such as 2027-01-01T10:00:00+08:00. Default: at once.")
  private @Nullable String opensAt;

  @Option(names = "--closes-at", paramLabel = "TIME", description = "Default: never.")
  private @Nullable String closesAt;

  @Option(
      names = "--limit-per-buyer",
      paramLabel = "UNITS",
      description = "Across the whole sale. Default: none.")
  private @Nullable Long limitPerBuyer;

  @Option(
      names = "--hold-seconds",
      paramLabel = "SECONDS",
      description = "The time to pay; 0 sells at once. Default: 600.")
  private @Nullable Long holdSeconds;

  @Option(
      names = "--max-hold-seconds",
      paramLabel = "SECONDS",
      description = "With all extensions. Default: three times the hold.")
  private @Nullable Long maxHoldSeconds;

  @Option(names = "--paused", description = "Creates the sale paused.")
  private boolean paused;

  @Option(names = "--dry-run", description = "Shows the sale and every item, and creates nothing.")
  private boolean dryRun;

  @Mixin private ServiceFlags service = new ServiceFlags();
  @Mixin private LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    logFlags.apply();
    HttpRequest.Builder request =
        service
            .request("/v1/sales/" + Limits.saleId(sale) + query())
            .header("Content-Type", "text/csv")
            .PUT(HttpRequest.BodyPublishers.ofByteArray(readFile()));
    PrintWriter out = spec.commandLine().getOut();
    report(service.send(request), out);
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
    add(query, "opensAt", opensAt);
    add(query, "closesAt", closesAt);
    add(query, "limitPerBuyer", limitPerBuyer);
    add(query, "holdSeconds", holdSeconds);
    add(query, "maxHoldSeconds", maxHoldSeconds);
    add(query, "paused", paused);
    add(query, "dryRun", dryRun);
    return query.toString();
  }

  private static void add(StringJoiner query, String name, @Nullable Object value) {
    if (value != null) {
      query.add(name + "=" + URLEncoder.encode(value.toString(), UTF_8));
    }
  }

  private void report(JsonObject answer, PrintWriter out) {
    JsonObject totals = answer.getJsonObject("totals");
    out.printf("Sale:            %s (%s)%n", sale, answer.getString("state"));
    out.printf("Items:           %d%n", totals.getLong("items"));
    out.printf("Units:           %d%n", totals.getLong("stock"));
    out.printf("Opens:           %s%n", orElse(answer, "opensAt", "at once"));
    out.printf("Closes:          %s%n", orElse(answer, "closesAt", "never"));
    out.printf("Limit per buyer: %s%n", orElse(answer, "limitPerBuyer", "none"));
    out.printf(
        "Hold:            %d s, at most %d s%n",
        answer.getLong("holdSeconds"), answer.getLong("maxHoldSeconds"));
    JsonArray ignored = answer.getJsonArray("ignoredColumns");
    if (!ignored.isEmpty()) {
      out.printf(
          "Ignored columns: %s%n",
          ignored.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }
    if (!dryRun) {
      out.printf("%nThe sale is ready: %s/console#/sales/%s%n", service.urls().get(0), sale);
      return;
    }
    listItems(answer.getJsonArray("items"), out);
    out.printf("%nDry run: nothing was created.%n");
    if (answer.getBoolean("exists")) {
      out.println(
          "This sale exists already. An import never changes it, and is refused unless it matches.");
    }
  }

  private static void listItems(JsonArray items, PrintWriter out) {
    String row = "%13s  %5s  %s%n";
    out.println();
    out.printf(row, "stock", "limit", "sku");
    for (int i = 0; i < items.size(); i++) {
      JsonObject item = items.getJsonObject(i);
      out.printf(
          row, item.getLong("stock"), orElse(item, "limitPerBuyer", "-"), item.getString("sku"));
    }
  }

  private static String orElse(JsonObject object, String name, String absent) {
    return Objects.toString(object.getValue(name), absent);
  }
}
