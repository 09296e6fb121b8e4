package dev.stockade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.config.BadSetting;
import dev.stockade.config.LogFlags;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Prefixes;
import dev.stockade.rush.TextTable;
import dev.stockade.sink.CopyEraser;
import dev.stockade.sink.PostgresUrl;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Erases the personal data of every purchase that a search finds. */
@Command(
    name = "erase",
    description = "Erases the personal data of every purchase that a search for a text finds.",
    footer = "%nExit status: 0 when none is left, 1 when some are, 2 when it could not finish.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class EraseCommand implements Callable<Integer> {
  private static final List<String> COLUMNS =
      List.of("sale", "id", "status", "buyer", "reference", "paymentReference");
  private static final int MOST_SHOWN = 50;
  private static final int BATCH = 50;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      index = "0",
      paramLabel = "TEXT",
      description = {
        "A whole buyer, reference, payment reference, identity or purchase id.",
        "Put -- before one that begins with a dash."
      })
  private String text = "";

  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description = "Also erases from this database's copies of deleted and stopped sales.")
  private @Nullable String postgres;

  @Option(names = "--yes", description = "Erases without asking.")
  private boolean yes;

  @Mixin private ServiceFlags service = new ServiceFlags();
  @Mixin LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    CopyEraser copy =
        postgres == null
            ? null
            : new CopyEraser(BadSetting.parse("--postgres", postgres, PostgresUrl::parse));
    PrintWriter out = spec.commandLine().getOut();
    List<JsonObject> live = search();
    requireEverySaleReadable();
    Set<String> names = live.stream().map(EraseCommand::nameOf).collect(Collectors.toSet());
    List<JsonObject> rows = copy == null ? List.of() : search(copy, names);
    List<JsonObject> abandoned = rows.stream().filter(row -> !row.getBoolean("followed")).toList();
    long lagging =
        rows.stream()
            .filter(row -> row.getBoolean("followed") && !names.contains(nameOf(row)))
            .count();

    show("in Redis", live, out);
    if (copy != null) {
      show("in PostgreSQL's copies of deleted and stopped sales", abandoned, out);
      out.println("PostgreSQL has no identities, so an identity finds nothing in a deleted sale.");
    }
    if (lagging > 0) {
      out.printf(
          "NOT erased: %s in PostgreSQL that the sink has yet to erase, or to see deleted."
              + " Run this again when it has caught up.%n",
          count(lagging));
    }
    out.flush();
    if (live.isEmpty() && abandoned.isEmpty()) {
      return lagging == 0 ? 0 : 1;
    }
    if (!yes && !isConfirmed()) {
      out.println("Nothing was erased.");
      return 1;
    }
    int erased = erase(live, out);
    out.printf("Erased %s in Redis.%n", count(erased));
    if (copy != null) {
      copy.erase(abandoned);
      out.printf("Erased %s in PostgreSQL. The sink erases the others.%n", count(abandoned.size()));
    }
    return erased == live.size() && lagging == 0 ? 0 : 1;
  }

  private List<JsonObject> search() throws IOException, InterruptedException {
    String first =
        "/v1/purchases?limit=" + Limits.PAGE_SIZE + "&q=" + URLEncoder.encode(text, UTF_8);
    List<JsonObject> found = new ArrayList<>();
    service.forEachPage(
        first,
        page -> {
          for (Object each : page.getJsonArray("purchases")) {
            JsonObject purchase = (JsonObject) each;
            purchase.fieldNames().retainAll(COLUMNS);
            found.add(purchase);
          }
        });
    return found;
  }

  /** A search passes over the sales that a newer release stored. */
  private void requireEverySaleReadable() throws IOException, InterruptedException {
    JsonArray unreadable = new JsonArray();
    service.forEachPage(
        "/v1/sales?limit=" + Limits.PAGE_SIZE,
        page -> unreadable.addAll(page.getJsonArray("unreadable", JsonArray.of())));
    if (!unreadable.isEmpty()) {
      throw new IOException(
          "A newer release stored the sale "
              + unreadable.getString(0)
              + ", so this service cannot search it. Point --url at the newer release.");
    }
  }

  /** The database knows nothing of keys, so the key's prefixes are applied here. */
  private List<JsonObject> search(CopyEraser copy, Set<String> foundInRedis)
      throws IOException, InterruptedException {
    JsonArray ofKey = service.send(service.request("/v1/me")).getJsonArray("prefixes");
    Prefixes prefixes = new Prefixes(ofKey.stream().map(String.class::cast).toList());
    return copy.find(text, row -> foundInRedis.contains(nameOf(row))).stream()
        .filter(row -> prefixes.covers(row.getString("sale")))
        .toList();
  }

  private boolean isConfirmed() throws IOException {
    return new Prompt("Nothing was erased.")
        .ask("Erase their personal data for good? [y/N]", spec.commandLine().getErr())
        .matches("y|yes");
  }

  /** Answers how many it erased, and names each of the others. */
  private int erase(List<JsonObject> purchases, PrintWriter out)
      throws IOException, InterruptedException {
    int erased = 0;
    for (List<JsonObject> ofSale :
        purchases.stream()
            .collect(Collectors.groupingBy(each -> each.getString("sale")))
            .values()) {
      for (int from = 0; from < ofSale.size(); from += BATCH) {
        List<JsonObject> some = ofSale.subList(from, Math.min(from + BATCH, ofSale.size()));
        JsonArray results = sendBatch(some);
        for (int i = 0; i < some.size(); i++) {
          JsonObject result = results.getJsonObject(i);
          if (result.getInteger("status") == 200) {
            erased++;
          } else {
            out.printf(
                "NOT erased: %s. %s%n", nameOf(some.get(i)), why(result.getJsonObject("body")));
          }
        }
      }
    }
    return erased;
  }

  private JsonArray sendBatch(List<JsonObject> ofOneSale) throws IOException, InterruptedException {
    JsonArray requests = new JsonArray();
    for (JsonObject purchase : ofOneSale) {
      requests.add(
          JsonObject.of(
              "action",
              "erase",
              "id",
              purchase.getString("id"),
              "body",
              JsonObject.of("force", true)));
    }
    return service
        .send(
            service
                .request("/v1/sales/" + ofOneSale.get(0).getString("sale") + "/batch")
                .POST(
                    HttpRequest.BodyPublishers.ofString(
                        JsonObject.of("requests", requests).encode())))
        .getJsonArray("results");
  }

  private static String why(JsonObject problem) {
    return problem.getString("code").matches("purchase-(waiting|held)")
        ? "It is still "
            + problem.getJsonObject("purchase").getString("status")
            + ": cancel it, or wait until it ends."
        : problem.getString("detail");
  }

  private static void show(String where, List<JsonObject> purchases, PrintWriter out) {
    out.printf("Found %s %s.%n", count(purchases.size()), where);
    if (purchases.isEmpty()) {
      return;
    }
    TextTable table = new TextTable(COLUMNS);
    purchases.stream()
        .limit(MOST_SHOWN)
        .forEach(each -> table.add(COLUMNS.stream().map(name -> cell(each, name)).toList()));
    table.print(out);
    if (purchases.size() > MOST_SHOWN) {
      out.printf("and %s more%n", TextTable.figure(purchases.size() - MOST_SHOWN));
    }
  }

  // A buyer's text must not steer the terminal.
  private static String cell(JsonObject purchase, String name) {
    return requireNonNullElse(purchase.getString(name), "-").replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }

  private static String nameOf(JsonObject purchase) {
    return purchase.getString("sale") + "/" + purchase.getString("id");
  }

  private static String count(long purchases) {
    return TextTable.figure(purchases) + (purchases == 1 ? " purchase" : " purchases");
  }
}
