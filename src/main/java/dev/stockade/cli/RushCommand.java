package dev.stockade.cli;

import dev.stockade.config.BadSetting;
import dev.stockade.config.LogFlags;
import dev.stockade.fairness.FairnessAudit;
import dev.stockade.inventory.Limits;
import dev.stockade.rush.Drop;
import dev.stockade.rush.Plan;
import dev.stockade.rush.Rush;
import dev.stockade.rush.SaleClient;
import dev.stockade.rush.Tally;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Sends a crowd at a sale, then shows what it was told and whether the counts hold. */
@Command(
    name = "rush",
    description = {
      "Sends a crowd at a sale. Each buyer makes a real purchase of one unit.",
      "In a sale with a queue, or with --bots, --pay, --stay-seconds or --open, the crowd plays a"
          + " whole drop: each buyer waits or keeps asking, and then pays or walks away."
    },
    footer =
        "%nExit status: 0 when the audit is consistent, the queue was fair and no purchase is missing, 1 when not,"
            + " 2 when it could not finish.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class RushCommand implements Callable<Integer> {
  private static final long REDRAW_MILLIS = 100;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "SALE", description = "The sale's id.")
  private String sale = "";

  @Option(names = "--buyers", paramLabel = "N", description = "How many come. Default: 1000.")
  private int buyers = 1000;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "How many wait for an answer at once. Default: 256.")
  private int concurrency = 256;

  @Option(
      names = "--batch-size",
      paramLabel = "N",
      description = "The most requests in one batch. 1 sends each alone. Default: 64.")
  private int batchSize = 64;

  @Option(
      names = "--sku",
      paramLabel = "SKU",
      description = "What they want. Default: the sale's items in turn.")
  private @Nullable String sku;

  @Option(
      names = "--retry-seconds",
      paramLabel = "SECONDS",
      description = "How long a buyer who gets neither a yes nor a no asks again. Default: 30.")
  private int retrySeconds = 30;

  @Option(
      names = "--progress",
      negatable = true,
      description = "Draws a progress bar on standard error. Default: on a terminal.")
  private @Nullable Boolean progress;

  @Mixin private DropFlags dropFlags = new DropFlags();
  @Mixin private ServiceFlags service = new ServiceFlags();
  @Mixin LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Limits.saleId(sale);
    BadSetting.requireRange("--buyers", buyers, 1, 1_000_000_000);
    BadSetting.requireRange("--concurrency", concurrency, 1, 50_000);
    BadSetting.requireRange("--batch-size", batchSize, 1, Limits.BATCH_ENTRIES);
    BadSetting.requireRange("--retry-seconds", retrySeconds, 0, 3600);
    JsonObject before = read("");
    List<String> skus = forSale(before);
    Plan plan = plan(skus);
    Drop.Habits habits = dropFlags.habits(before, skus, buyers);
    // A shop key could buy all the stock, and would be refused only at the audit.
    read("/events?limit=1");

    PrintWriter out = spec.commandLine().getOut();
    Tally tally = new Tally();
    Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    try {
      SaleClient client = new SaleClient(vertx, clientSettings(), concurrency);
      Drop drop = habits == null ? null : new Drop(plan, habits, client, tally);
      long start = System.nanoTime();
      run(vertx, drop == null ? new Rush(plan, client, tally) : drop, tally);
      printAnswers(out, tally, client, (System.nanoTime() - start) / 1e9);
      if (drop != null) {
        out.println();
        drop.printWinners(out);
        out.println();
      }
    } finally {
      vertx.close().await();
    }
    printCounts(out);
    return check(out, before, tally) ? 0 : 1;
  }

  private void printAnswers(PrintWriter out, Tally tally, SaleClient client, double seconds)
      throws IOException {
    tally.print(out);
    out.printf(
        Locale.ROOT,
        "%n%,d buyers had an answer in %.1f s (%,.0f a second), and %,d requests were sent again.%n",
        tally.answered(),
        seconds,
        tally.answered() / seconds,
        client.resent());
    if (client.lastFailure() != null) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "%,d buyers got no answer. The last one met %s",
              buyers - tally.answered(),
              client.lastFailure()));
    }
  }

  private boolean check(PrintWriter out, JsonObject before, Tally tally)
      throws IOException, InterruptedException {
    JsonObject audit = read("/audit");
    printAudit(out, audit);
    // The audit compares the sale with itself, so it cannot miss what Redis has forgotten whole.
    long missing = tally.bought() - (audit.getLong("seq") - before.getLong("seq"));
    if (missing > 0) {
      out.printf(
          Locale.ROOT,
          "At least %,d purchases are MISSING: Redis lost them, or the instances do not share one.%n",
          missing);
    }
    boolean fair = !hasQueue(before) || FairnessCheck.run(service, sale, new FairnessAudit(), out);
    return audit.getBoolean("consistent") && missing <= 0 && fair;
  }

  private static boolean hasQueue(JsonObject sale) {
    return sale.getJsonObject("queue") != null;
  }

  /** The SKUs that a cart may name. */
  private static List<String> forSale(JsonObject sale) {
    return sale.getJsonArray("items").stream()
        .map(JsonObject.class::cast)
        .filter(item -> !item.getBoolean("capacityOnly", false))
        .map(item -> item.getString("sku"))
        .toList();
  }

  private Plan plan(List<String> forSale) {
    List<String> skus = forSale.stream().filter(each -> sku == null || sku.equals(each)).toList();
    if (skus.isEmpty()) {
      throw new BadSetting("--sku", "must be an item that can be bought in the sale " + sale);
    }
    return new Plan(skus, buyers, concurrency);
  }

  private SaleClient.Settings clientSettings() {
    // Even a small crowd must reach every URL.
    int shareOfEachUrl = Math.max(1, Math.min(buyers, concurrency) / service.urls().size());
    return new SaleClient.Settings(
        service.urls(),
        service.authorization(),
        sale,
        Duration.ofSeconds(retrySeconds),
        Math.min(batchSize, shareOfEachUrl));
  }

  // Java 17 has no Console.isTerminal, and --progress overrides a wrong guess.
  @SuppressWarnings("SystemConsoleNull")
  private void run(Vertx vertx, Deployable crowd, Tally tally) throws InterruptedException {
    PrintWriter terminal =
        Objects.requireNonNullElse(progress, System.console() != null)
            ? spec.commandLine().getErr()
            : new PrintWriter(Writer.nullWriter());
    try (ProgressBar bar = new ProgressBar(terminal, buyers)) {
      CountDownLatch over = new CountDownLatch(1);
      Future<?> played = vertx.deployVerticle(crowd).andThen(ended -> over.countDown());
      while (!over.await(REDRAW_MILLIS, TimeUnit.MILLISECONDS)) {
        bar.show(tally.answered());
      }
      played.await();
    }
  }

  private void printCounts(PrintWriter out) throws IOException, InterruptedException {
    JsonObject totals = read("").getJsonObject("totals");
    out.printf(
        Locale.ROOT,
        "Stock %,d: %,d available, %,d held, %,d sold.%n",
        totals.getLong("stock"),
        totals.getLong("available"),
        totals.getLong("held"),
        totals.getLong("sold"));
  }

  private static void printAudit(PrintWriter out, JsonObject audit) {
    out.printf(
        Locale.ROOT,
        "The audit of %,d events is %s.%n",
        audit.getLong("seq"),
        audit.getBoolean("consistent") ? "consistent" : "NOT consistent");
    audit.getJsonArray("discrepancies").forEach(off -> out.printf("  %s%n", off));
  }

  private JsonObject read(String suffix) throws IOException, InterruptedException {
    return service.send(service.request("/v1/sales/" + sale + suffix));
  }
}
