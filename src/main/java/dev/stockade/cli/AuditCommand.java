package dev.stockade.cli;

import dev.stockade.config.BadSetting;
import dev.stockade.config.LogFlags;
import dev.stockade.fairness.FairnessAudit;
import dev.stockade.inventory.Audit;
import dev.stockade.inventory.Limits;
import dev.stockade.sink.CopyAudit;
import dev.stockade.sink.Findings;
import dev.stockade.sink.PostgresUrl;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reports the service's audit of a sale, and perhaps checks its fairness and its copy. */
@Command(
    name = "audit",
    description = "Recounts a sale from its feed, and compares that with the live counters.",
    footer = "%nExit status: 0 when consistent and fair, 1 when not, 2 when it could not check.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class AuditCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "SALE", description = "The sale's id.")
  private String sale = "";

  @Option(
      names = "--deep",
      description =
          "Also checks records, limits, places in the queue and deadlines against the feed.")
  private boolean deep;

  @Option(
      names = "--fairness",
      description = "Also replays the feed here, to check the draw and who got each unit.")
  private boolean fairness;

  @Option(
      names = "--allow-single-draw",
      description =
          "With --fairness, accepts later openings with no draw, which earlier releases made.")
  private boolean allowSingleDraw;

  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description = "Also compares the sink's copy in this database with Redis.")
  private @Nullable String postgres;

  @Option(
      names = "--sink-wait-seconds",
      paramLabel = "N",
      description =
          "How long a copy that is behind may stand still before that counts. Default: 15.")
  private int sinkWaitSeconds = 15;

  @Mixin private ServiceFlags service = new ServiceFlags();
  @Mixin LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    PostgresUrl copy =
        postgres == null ? null : BadSetting.parse("--postgres", postgres, PostgresUrl::parse);
    Duration patience =
        Duration.ofSeconds(
            BadSetting.requireRange("--sink-wait-seconds", sinkWaitSeconds, 0, 3_600));
    PrintWriter out = spec.commandLine().getOut();
    boolean consistent = auditInService(out);
    out.flush();
    if (fairness) {
      consistent &= FairnessCheck.run(service, sale, new FairnessAudit(allowSingleDraw), out);
      out.flush();
    }
    if (copy != null) {
      CopyAudit audit = new CopyAudit(path -> service.send(service.request(path)), sale);
      consistent &= report(audit.run(copy, patience), out);
      out.flush();
    }
    return consistent ? 0 : 1;
  }

  /** Has the service recount a sale, prints the result, and answers whether it is consistent. */
  private boolean auditInService(PrintWriter out) throws IOException, InterruptedException {
    JsonObject audit =
        service.send(
            service.request(
                "/v1/sales/" + Limits.saleId(sale) + "/audit" + (deep ? "?deep=true" : "")));
    boolean consistent = audit.getBoolean("consistent");
    out.printf(
        "Sale %s is %s at event %d.%n",
        sale, consistent ? "consistent" : "NOT consistent", audit.getLong("seq"));
    JsonArray discrepancies = audit.getJsonArray("discrepancies");
    for (int i = 0; i < discrepancies.size(); i++) {
      JsonObject off = discrepancies.getJsonObject(i);
      String sku = off.getString("sku");
      out.printf(
          "  %s: %s is %d, but the feed gives %d%n",
          sku == null ? "all items" : "item " + sku,
          off.getString("counter"),
          off.getLong("live"),
          off.getLong("recounted"));
    }
    JsonArray damage = audit.getJsonArray("damage", new JsonArray());
    for (int i = 0; i < damage.size(); i++) {
      JsonObject found = damage.getJsonObject(i);
      String purchase = found.getString("purchase");
      out.printf(
          "  %s%s: %s%n",
          found.getString("part"),
          purchase == null ? "" : " of purchase " + purchase,
          found.getString("detail"));
    }
    if (damage.size() == Audit.MOST_DAMAGE) {
      out.println("  The audit stopped here, so there may be more.");
    }
    return consistent;
  }

  private static boolean report(Findings findings, PrintWriter out) {
    boolean equal = findings.count() == 0;
    out.printf(
        "PostgreSQL %s Redis at event %d.%n", equal ? "matches" : "does NOT match", findings.seq());
    List<String> listed = findings.listed();
    listed.forEach(difference -> out.println("  " + difference));
    if (findings.count() > listed.size()) {
      out.printf("  and %d more differences%n", findings.count() - listed.size());
    }
    return equal;
  }
}
