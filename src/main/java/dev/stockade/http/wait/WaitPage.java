package dev.stockade.http.wait;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.stockade.inventory.Place;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.Status;
import dev.stockade.inventory.TicketView;
import dev.stockade.json.JsonOutput;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Draws the page for one request: whole, so that it needs no script and no second request. */
final class WaitPage {
  private static final String STYLE = PageFiles.read("page.css");
  private static final String SCRIPT = PageFiles.read("page.js");

  private static final Template TEMPLATE =
      Mustache.compiler().defaultValue("").compile(PageFiles.read("page.mustache"));

  static final String POLICY =
      ("default-src 'none'; script-src '%s'; style-src '%s'; connect-src 'self'; img-src data:;"
              + " form-action 'self'; base-uri 'none'; frame-ancestors 'none';"
              + " require-trusted-types-for 'script'; trusted-types 'none'")
          .formatted(hash(SCRIPT), hash(STYLE));

  /** Without a script the whole page reloads, which must leave time to read it. */
  private static final long LEAST_RELOAD_SECONDS = 10;

  /** A flood gets these, so they are drawn once: turning a request away must stay cheap. */
  private static final Map<Blank, Buffer> BLANKS = new ConcurrentHashMap<>();

  /** A page that shows no purchase, by its language's tag. */
  private record Blank(String language, Scene scene) {}

  private final Language language;
  private final Map<String, Object> values = new HashMap<>();

  private WaitPage(Language language, Scene scene) {
    this.language = language;
    values.put("style", STYLE);
    values.put("script", SCRIPT);
    values.put("language", language.tag());
    values.put("words", language.words());
    values.put("wordsJson", language.asAttribute());
    values.put("statusJson", "null");
    values.put("scene", scene.word());
    values.put("title", language.word("untitled"));
    values.put("heading", language.word(scene.word() + "Heading"));
    values.put("text", language.word(scene.word() + "Text"));
    values.put("clockLabel", language.word(scene == Scene.TURN ? "timeLeft" : "opensIn"));
    values.put("checkoutLabel", language.word(scene == Scene.TURN ? "checkout" : "onward"));
    if (scene == Scene.BUSY || scene == Scene.TURN) {
      values.put("reloadSeconds", LEAST_RELOAD_SECONDS);
    }
  }

  static Buffer of(RoutingContext http, TicketView view) {
    Scene scene = Scene.of(view);
    WaitPage page = new WaitPage(Language.bestOf(http.acceptableLanguages()), scene);
    // Relative, since a proxy may serve the page under a longer path.
    String folder = http.normalizedPath().endsWith("/") ? "" : http.pathParam("ticket") + "/";
    page.values.put("folder", folder);
    page.showPurchase(view);
    if (view.place() != null) {
      page.showPlace(view, view.place(), scene);
    }
    return page.draw();
  }

  static Buffer withoutPurchase(RoutingContext http, Scene scene) {
    Language language = Language.bestOf(http.acceptableLanguages());
    return BLANKS.computeIfAbsent(
        new Blank(language.tag(), scene), first -> new WaitPage(language, scene).draw());
  }

  private void showPurchase(TicketView view) {
    values.put("statusJson", JsonOutput.object(out -> StatusJson.writeState(out, view)).toString());
    values.put("cart", true);
    values.put(
        "items",
        view.purchase().cart().lines().stream()
            .map(line -> Map.of("sku", line.sku(), "quantity", line.quantity()))
            .toList());
    putUnlessNull("title", view.title());
    putUnlessNull("lot", view.lot());
    putUnlessNull("checkoutUrl", view.checkoutUrl());
    if (view.purchase().status() == Status.HELD) {
      showClock(view.now(), view.purchase().expiresAt());
    }
  }

  private void showPlace(TicketView view, Place place, Scene scene) {
    values.put("waiting", true);
    values.put("reloadSeconds", Math.max(LEAST_RELOAD_SECONDS, place.pollSeconds()));
    if (view.saleState() == Sale.State.SCHEDULED) {
      showClock(view.now(), view.opensAt());
    }
    if (scene != Scene.CLOSED) {
      values.put("unsold", language.number(place.left()));
      putUnlessNull("ahead", place.ahead() == null ? null : language.number(place.ahead()));
    }
  }

  private void showClock(Instant now, @Nullable Instant end) {
    Duration left = end == null || end.isBefore(now) ? Duration.ZERO : Duration.between(now, end);
    String days = left.toDays() == 0 ? "" : left.toDays() + " " + language.word("days") + " ";
    String format = left.toHours() == 0 ? "%2$d:%3$02d" : "%d:%02d:%02d";
    values.put(
        "clock",
        days
            + String.format(
                Locale.ROOT,
                format,
                left.toHoursPart(),
                left.toMinutesPart(),
                left.toSecondsPart()));
  }

  private void putUnlessNull(String name, @Nullable String value) {
    if (value != null) {
      values.put(name, value);
    }
  }

  private Buffer draw() {
    return Buffer.buffer(TEMPLATE.execute(values));
  }

  private static String hash(String inline) {
    return "sha256-"
        + Base64.getEncoder().encodeToString(DigestUtils.sha256(inline.getBytes(UTF_8)));
  }
}
