package dev.stockade.http.wait;

import com.samskivert.mustache.Template;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.Rules;
import io.vertx.ext.web.RoutingContext;

/** Tells a buyer whose browser sent a plain form why they have not joined. */
public final class RefusalPage {
  private static final Template TEMPLATE = PageFiles.template("refusal");

  private RefusalPage() {}

  /** Replaces a problem's JSON with a page. */
  public static Reply of(RoutingContext http, Reply problem, Rules rules) {
    Language language = Language.bestOf(http.acceptableLanguages());
    return new Html(language, rules)
        .put("heading", language.word(problem.status() < 500 ? "refusedHeading" : "busyHeading"))
        .put("text", language.word(reasonFor(problem)))
        .put("code", problem.code())
        .draw(TEMPLATE)
        .inPlaceOf(problem);
  }

  private static String reasonFor(Reply problem) {
    return switch (problem.code()) {
      case "invalid-pass" -> "refusedPass";
      case "sale-not-found" -> "refusedSale";
      case "sale-closed", "queue-closed" -> "refusedClosed";
      case "limit-exceeded", "already-waiting" -> "refusedLimit";
      case "too-many-purchases" -> "refusedTooOften";
      case "buyer-blocked" -> "blockedText";
      case "unknown-sku", "item-paused", "sold-out" -> "refusedItem";
      default -> problem.status() < 500 ? "refusedOther" : "refusedBusy";
    };
  }
}
