package dev.stockade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.config.BadSetting;
import dev.stockade.config.LogFlags;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Looks after sales from a terminal or a script, through the API. */
@Command(
    name = "sales",
    description = "Lists, shows, pauses, resumes, closes and deletes sales.",
    customSynopsis = {
      "stockade sales [list] [OPTIONS]",
      "       stockade sales show|pause|resume|close|delete SALE [OPTIONS]"
    },
    sortOptions = false,
    usageHelpWidth = 100)
public final class SalesCommand implements Callable<Integer> {
  private static final List<String> ACTIONS =
      List.of("list", "show", "pause", "resume", "close", "delete");

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", arity = "0..1", paramLabel = "ACTION", description = "Default: list.")
  private String action = "list";

  @Parameters(index = "1", arity = "0..1", paramLabel = "SALE", description = "The sale's id.")
  private @Nullable String sale;

  @Option(
      names = "--state",
      paramLabel = "STATE",
      description = "Lists only the scheduled, open, paused or closed sales.")
  private @Nullable String state;

  @Option(names = "--json", description = "Prints JSON in place of a table.")
  private boolean json;

  @Mixin private SaleDeletion deletion = new SaleDeletion();
  @Mixin private ServiceFlags service = new ServiceFlags();
  @Mixin LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkArguments();
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    if (sale == null) {
      List<JsonObject> sales = list(err);
      print(new JsonArray(sales).encodePrettily(), () -> SaleTables.printList(sales, out));
      return 0;
    }
    String id = Limits.saleId(sale);
    String path = "/v1/sales/" + id;
    if (action.equals("delete")) {
      boolean deleted = deletion.run(service, path, err);
      print(
          JsonObject.of("id", id, "deleted", deleted).encodePrettily(),
          () -> out.println((deleted ? "Deleted " : "Kept ") + id + "."));
      return deleted ? 0 : 1;
    }
    JsonObject result =
        switch (action) {
          case "pause", "resume" -> patch(path, JsonObject.of("paused", action.equals("pause")));
          case "close" -> close(path);
          default -> service.send(service.request(path));
        };
    print(result.encodePrettily(), () -> SaleTables.printSale(result, action.equals("show"), out));
    return 0;
  }

  private void checkArguments() {
    if (!ACTIONS.contains(action)) {
      throw new InvalidInputException("The action", "must be one of " + String.join(", ", ACTIONS));
    }
    if (action.equals("list") != (sale == null)) {
      throw new InvalidInputException(
          action, sale == null ? "needs a sale's id" : "takes no sale's id: use show");
    }
    // Ignored, a flag such as --export would promise something that does not happen.
    Map.of("--state", "list", "--export", "delete", "--no-export", "delete", "--force", "delete")
        .forEach(
            (flag, owner) -> {
              if (spec.commandLine().getParseResult().hasMatchedOption(flag)
                  && !action.equals(owner)) {
                throw new BadSetting(flag, "goes only with " + owner);
              }
            });
  }

  private List<JsonObject> list(PrintWriter err) throws IOException, InterruptedException {
    String first = "/v1/sales?limit=" + Limits.PAGE_SIZE + parameter("state", state);
    List<JsonObject> sales = new ArrayList<>();
    service.forEachPage(
        first,
        page -> {
          page.getJsonArray("sales").forEach(each -> sales.add((JsonObject) each));
          page.getJsonArray("unreadable", JsonArray.of())
              .forEach(id -> err.println("The service cannot read the sale " + id + "."));
        });
    return sales;
  }

  /**
   * By the service's clock. A sale that is closed keeps its time, which deleteAfterSeconds counts
   * from.
   */
  private JsonObject close(String path) throws IOException, InterruptedException {
    JsonObject present = service.send(service.request(path));
    return present.getString("state").equals("closed")
        ? present
        : patch(path, JsonObject.of("closesAt", present.getString("now")));
  }

  private JsonObject patch(String path, JsonObject change)
      throws IOException, InterruptedException {
    return service.send(
        service
            .request(path)
            .header("Content-Type", "application/json")
            .method("PATCH", HttpRequest.BodyPublishers.ofString(change.encode())));
  }

  private void print(String asJson, Runnable asText) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(asJson);
    } else {
      asText.run();
    }
    out.flush();
  }

  private static String parameter(String name, @Nullable String value) {
    return value == null ? "" : "&" + name + "=" + URLEncoder.encode(value, UTF_8);
  }
}
