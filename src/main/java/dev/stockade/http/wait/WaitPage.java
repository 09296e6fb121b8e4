package dev.stockade.http.wait;

import com.samskivert.mustache.Template;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Place;
import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.Status;
import dev.stockade.inventory.TicketView;
import dev.stockade.json.JsonOutput;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Draws the page for one request: whole, so that it needs no script and no second request. */
final class WaitPage {
  private static final Template TEMPLATE = PageFiles.template("page");

  private static final Pattern FRAME = Pattern.compile("frame(?:=(\\d{1,15}))?");

  /** A flood gets these, so they are drawn once: turning a request away must stay cheap. */
  private static final Map<Blank, Html.Page> BLANKS = new ConcurrentHashMap<>();

  /** A page that shows no purchase, by its language's tag. */
  private record Blank(String language, Scene scene, boolean framed, boolean chromium) {}

  private final Language language;
  private final Scene scene;
  private final Html html;

  private WaitPage(Language language, Scene scene, Rules rules, boolean framed) {
    this.language = language;
    this.scene = scene;
    html =
        new Html(language, rules)
            .put("framed", framed ? true : null)
            .put("wordsJson", language.forScript())
            .put("statusJson", "null")
            .put("scene", scene.word())
            .put("heading", language.word(scene.word() + "Heading"))
            .put("text", language.word(scene.word() + "Text"))
            .put("clockLabel", language.word(scene == Scene.TURN ? "timeLeft" : "opensIn"))
            .put("checkoutLabel", language.word(scene == Scene.TURN ? "checkout" : "onward"));
  }

  static Html.Page of(RoutingContext http, TicketView view) {
    Matcher frame = FRAME.matcher(queryOf(http));
    boolean framed = frame.matches();
    String opening = framed ? frame.group(1) : null;
    Scene scene =
        Scene.of(view, opening == null ? null : Instant.ofEpochMilli(Long.parseLong(opening)));
    WaitPage page =
        new WaitPage(Language.bestOf(http.acceptableLanguages()), scene, view.rules(), framed);
    page.showPurchase(view);
    page.showDraw(view);
    if (view.place() != null) {
      page.showPlace(view, view.place());
    }
    // Relative, since a proxy may serve the page under a longer path.
    page.html.put(
        "folder", http.normalizedPath().endsWith("/") ? "" : http.pathParam("ticket") + "/");
    if (view.place() != null && queryOf(http).equals("leave")) {
      page.html.put("askingToLeave", true);
    } else if (view.place() != null || scene == Scene.TURN || scene == Scene.MISSED) {
      page.refreshWithoutScript(http, view.opensAt());
    }
    return page.html.draw(TEMPLATE);
  }

  static Html.Page withoutPurchase(RoutingContext http, Scene scene) {
    Language language = Language.bestOf(http.acceptableLanguages());
    boolean framed = FRAME.matcher(queryOf(http)).matches();
    return BLANKS.computeIfAbsent(
        new Blank(language.tag(), scene, framed, isChromium(http)),
        first -> {
          WaitPage page = new WaitPage(language, scene, Rules.DEFAULTS, framed);
          if (scene == Scene.BUSY) {
            page.refreshWithoutScript(http, null);
          }
          return page.html.draw(TEMPLATE);
        });
  }

  private static boolean isChromium(RoutingContext http) {
    return Objects.toString(http.request().getHeader("User-Agent"), "").contains("Chrome/");
  }

  private static String queryOf(RoutingContext http) {
    return Objects.toString(http.request().query(), "");
  }

  /** The frame's address remembers the opening, so that the page can tell when it has moved. */
  private void refreshWithoutScript(RoutingContext http, @Nullable Instant opening) {
    html.put("chromium", isChromium(http));
    html.put("frameQuery", opening == null ? "?frame" : "?frame=" + opening.toEpochMilli());
  }

  private void showPurchase(TicketView view) {
    Place place = view.place();
    boolean isOver = place == null || place.soldOut() || scene == Scene.CLOSED;
    html.put("statusJson", JsonOutput.object(out -> StatusJson.writeState(out, view)).toString())
        .put("cart", true)
        .put("items", view.purchase().cart().lines().stream().map(l -> item(view, l)).toList())
        .put("message", view.rules().text(Rule.MESSAGE))
        .put("checkoutUrl", view.checkoutUrl())
        .put("wayBack", isOver && view.rules().text(Rule.SHOP_URL) != null);
    if (view.purchase().status() == Status.HELD) {
      showClock(view.now(), view.purchase().expiresAt());
    }
  }

  private static Map<String, ?> item(TicketView view, Cart.Line line) {
    return Map.of(
        "name", view.names().getOrDefault(line.sku(), line.sku()), "quantity", line.quantity());
  }

  private void showDraw(TicketView view) {
    TicketView.Draw draw = view.draw();
    if (draw == null) {
      html.put("joinedLate", view.cameAfterDraw());
      return;
    }
    html.put("lot", view.lot())
        .put("commitment", draw.commitment())
        .put("seed", draw.seed())
        .put("weight", draw.weight() > 1 ? draw.weight() : null);
  }

  private void showPlace(TicketView view, Place place) {
    html.put("waiting", true);
    if (view.saleState() == Sale.State.SCHEDULED) {
      showClock(view.now(), view.opensAt());
    }
    if (scene != Scene.CLOSED) {
      html.put("unsold", language.number(place.left()))
          .put("ahead", place.ahead() == null ? null : language.number(place.ahead()));
    }
  }

  private void showClock(Instant now, @Nullable Instant end) {
    Duration left = end == null || end.isBefore(now) ? Duration.ZERO : Duration.between(now, end);
    String days = left.toDays() == 0 ? "" : left.toDays() + " " + language.word("days") + " ";
    String format = left.toHours() == 0 ? "%2$d:%3$02d" : "%d:%02d:%02d";
    html.put(
        "clock",
        days
            + String.format(
                Locale.ROOT,
                format,
                left.toHoursPart(),
                left.toMinutesPart(),
                left.toSecondsPart()));
  }
}
