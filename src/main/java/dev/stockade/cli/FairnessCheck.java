package dev.stockade.cli;

import dev.stockade.fairness.Breach;
import dev.stockade.fairness.Draw;
import dev.stockade.fairness.FairnessAudit;
import dev.stockade.inventory.Limits;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;

/** Feeds a sale's events to the fairness audit, and reports what it found. */
final class FairnessCheck {
  private FairnessCheck() {}

  /** Answers whether the sale was fair, as far as it had come when this began. */
  static boolean run(ServiceFlags service, String sale, FairnessAudit audit, PrintWriter out)
      throws IOException, InterruptedException {
    replay(service, "/v1/sales/" + Limits.saleId(sale), audit);
    Breach breach = audit.breach();
    if (breach == null) {
      out.printf(
          Locale.ROOT,
          "Sale %s is fair at event %d: %,d turns and %,d other takings obeyed the rule.%n",
          sale,
          audit.seq(),
          audit.turns(),
          audit.takings());
    } else {
      out.printf(
          Locale.ROOT,
          "Sale %s is NOT fair at event %d, %s: %s.%n",
          sale,
          breach.seq(),
          breach.type(),
          breach.reason());
    }
    for (Draw draw : audit.draws()) {
      out.printf("  Seed %s matches commitment %s%n", draw.seed(), draw.commitment());
    }
    FairnessAudit.Caveats caveats = audit.caveats();
    note(out, "Lots of erased purchases, taken on trust", caveats.erasedLots());
    note(out, "Purchases that blocks cancelled", caveats.blocked());
    note(
        out,
        "Later openings with no draw of their own, as only an earlier release makes them",
        caveats.openingsWithoutDraw());
    note(out, "Purchases that the queue's end has yet to cancel", caveats.yetToBeCancelled());
    return breach == null;
  }

  private static void note(PrintWriter out, String what, long count) {
    if (count > 0) {
      out.printf(Locale.ROOT, "  %s: %,d%n", what, count);
    }
  }

  private static void replay(ServiceFlags service, String path, FairnessAudit audit)
      throws IOException, InterruptedException {
    JsonObject sale = service.send(service.request(path));
    String feed = path + "/events?saleCreatedAt=" + sale.getString("createdAt") + "&after=";
    while (audit.seq() < sale.getLong("seq") && audit.breach() == null) {
      JsonArray events = service.send(service.request(feed + audit.seq())).getJsonArray("events");
      if (events.isEmpty()) {
        throw new IOException(
            "The feed ends at event " + audit.seq() + " of " + sale.getLong("seq"));
      }
      for (int i = 0; i < events.size(); i++) {
        audit.replay(events.getJsonObject(i));
      }
    }
  }
}
