package dev.stockade.example;

import dev.stockade.client.Problem;
import java.util.Map;

/** The shop's HTML. None of it holds text that a visitor has typed. */
final class Pages {
  private Pages() {}

  static Reply home(Visit visit) {
    return visit.signedIn().isPresent()
        ? page(
            200,
            "One pair each",
            "<form method=post action=/join><button>Join the queue</button></form>")
        : page(
            200,
            "Welcome",
            """
            <form method=post action=/sign-in>
              <label>Name <input name=name required></label> <button>Sign in</button>
            </form>""");
  }

  static Reply checkout(String purchase, String payment) {
    return page(
        200,
        "Checkout",
        """
        <form method=post action=/paid>
          <input type=hidden name=purchase value="%s"> <input type=hidden name=payment value="%s">
          <button>Pretend to pay</button> <button formaction=/give-up>Give up</button>
        </form>"""
            .formatted(purchase, payment));
  }

  static Reply thanks() {
    return page(200, "Thank you", "<p>The shoes are yours.");
  }

  static Reply paymentGivenBack() {
    return sorry(409, "This payment came too late or twice, so we have given it back.");
  }

  static Reply sorry(Problem problem) {
    return sorry(
        409,
        switch (problem.code()) {
          case Problem.LIMIT_EXCEEDED, Problem.PURCHASE_CONFIRMED -> "You have your pair already.";
          case Problem.PURCHASE_EXPIRED, Problem.PURCHASE_CANCELLED ->
              "That place has lapsed. You can join again.";
          case Problem.PURCHASE_WAITING -> "It is not your turn yet.";
          default -> "The shoes are not on sale.";
        });
  }

  static Reply sorry(int status, String sentence) {
    return page(status, "Sorry", "<p>" + sentence + " <a href=/>Back to the shop</a>");
  }

  private static Reply page(int status, String heading, String content) {
    String html =
        """
        <!doctype html><html lang=en><title>Shoe shop</title>
        <meta name=viewport content="width=device-width"><link rel=icon href="data:,">
        <body style="font: 1.1rem/2 system-ui; max-width: 30rem; margin: 3rem auto; padding: 0 1rem">
        <main><h1>%s</h1>%s</main>"""
            .formatted(heading, content);
    return new Reply(status, Map.of("Content-Type", "text/html; charset=utf-8"), html);
  }
}
