package dev.stockade.cli;

import dev.stockade.inventory.Limits;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reports the service's audit of a sale. */
@Command(
    name = "audit",
    description = "Recounts a sale from its feed, and compares that with the live counters.",
    footer = "%nExit status: 0 when consistent, 1 when not, 2 when it could not check.",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class AuditCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "SALE", description = "The sale's id.")
  private String sale = "";

  @Mixin private ServiceFlags service = new ServiceFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    boolean consistent = auditCounters(service, sale, out);
    out.flush();
    return consistent ? 0 : 1;
  }

  /** Has the service recount a sale, prints the result, and answers whether it is consistent. */
  static boolean auditCounters(ServiceFlags service, String sale, PrintWriter out)
      throws IOException, InterruptedException {
    JsonObject audit = service.send(service.request("/v1/sales/" + Limits.saleId(sale) + "/audit"));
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
    return consistent;
  }
}
