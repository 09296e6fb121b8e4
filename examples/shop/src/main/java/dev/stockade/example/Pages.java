package dev.stockade.example;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.stockade.client.Purchase;
import dev.stockade.client.Sale;
import java.time.Duration;

/** The backend's HTML. Every page leads back to the storefront. */
final class Pages {
  private Pages() {}

  static Reply checkout(Purchase purchase, Sale sale, String payment) {
    String items =
        purchase.items().stream()
            .map(line -> "<li>" + escape(nameOf(line.sku(), sale)) + " × " + line.quantity())
            .collect(joining());
    // By Stockade's clock, which is the one that ends the hold.
    long seconds = Duration.between(sale.now(), requireNonNull(purchase.expiresAt())).toSeconds();
    return page(
        200,
        "Checkout",
        """
        <ul>%s</ul>
        <p id=time data-seconds=%d>Reserved for you for another <span role=timer>%d:%02d</span></p>
        <form method=post action=/paid>
          <input type=hidden name=purchase value="%s"> <input type=hidden name=payment value="%s">
          <button>Pretend to pay</button> <button formaction=/give-up>Give up</button>
        </form>
        <script type=module src=/countdown.js></script>"""
            .formatted(items, seconds, seconds / 60, seconds % 60, purchase.id(), payment));
  }

  static Reply outcome(Purchase purchase) {
    return switch (purchase.status()) {
      case CONFIRMED -> page(200, "Thank you", "<p>Your order is paid for, and on its way.");
      case REFUNDED -> page(200, "Refunded", "<p>This order was refunded.");
      case CANCELLED -> page(200, "Cancelled", "<p>This order was cancelled.");
      case EXPIRED -> page(200, "Too late", "<p>Your reservation has run out.");
      case WAITING -> page(200, "Not yet", "<p>It is not your turn yet.");
      case HELD, UNKNOWN -> broken();
    };
  }

  static Reply paymentGivenBack() {
    return page(409, "Sorry", "<p>This payment came too late or twice, so we have given it back.");
  }

  static Reply notYours(String purchase) {
    return page(
        404,
        "Sorry",
        "<p>You have no such order. <a href=\"/?purchase=%s\">Sign in under another name</a>"
            .formatted(escape(purchase)));
  }

  static Reply notFound() {
    return page(404, "Sorry", "<p>There is no such page.");
  }

  static Reply broken() {
    return page(503, "Sorry", "<p>Something went wrong. It is safe to reload this page.");
  }

  private static String nameOf(String sku, Sale sale) {
    return sale.items().stream()
        .filter(item -> item.sku().equals(sku))
        .map(item -> requireNonNullElse(item.name(), sku))
        .findFirst()
        .orElse(sku);
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }

  private static Reply page(int status, String heading, String content) {
    String html =
        """
        <!doctype html><html lang=en><title>%1$s · Shoe shop</title>
        <meta name=viewport content="width=device-width"><link rel=icon href="data:,">
        <link rel=stylesheet href=/shop.css>
        <main><h1>%1$s</h1>%2$s<p><a href=/>Back to the shop</a></main>"""
            .formatted(heading, content);
    return Reply.of(status, "text/html", html);
  }
}
