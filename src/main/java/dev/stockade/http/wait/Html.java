package dev.stockade.http.wait;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.samskivert.mustache.Template;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import io.vertx.core.buffer.Buffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** What every page for a buyer has: a language, the shop's brand, and a policy that confines it. */
final class Html {
  private static final String FRAME_STYLE =
      "iframe{position:fixed;inset:0;width:100%;height:100%;border:0}";
  private static final String STYLE = FRAME_STYLE + PageFiles.code("page.css");
  private static final String SCRIPT =
      PageFiles.script("view.js", "draw.js", "alerts.js", "page.js");

  private static final String POLICY =
      ("default-src 'none'; connect-src 'self'; img-src data: https:; frame-src 'self';"
              + " worker-src 'self'; form-action 'self'; base-uri 'none';"
              + " require-trusted-types-for 'script'; trusted-types worker;"
              + " script-src %s; style-src %s %s")
          .formatted(hash(SCRIPT), hash(STYLE), hash(FRAME_STYLE));

  /** A page that is ready to send, also more than once. */
  record Page(Buffer body, Map<String, String> headers) {
    /** With the status, the code and the headers of another reply. */
    Reply inPlaceOf(Reply reply) {
      return new Reply(
              reply.status(), reply.code(), reply.headers(), "text/html; charset=utf-8", body, null)
          .with(headers);
    }
  }

  private final Map<String, Object> values = new HashMap<>();
  private final @Nullable String accentStyle;

  Html(Language language, Rules rules) {
    String accent = rules.text(Rule.ACCENT);
    accentStyle =
        accent == null ? null : "main{--accent:" + accent + ";--on-accent:" + textOn(accent) + "}";
    put("style", STYLE).put("accentStyle", accentStyle).put("frameStyle", FRAME_STYLE);
    put("script", SCRIPT);
    put("language", language.tag()).put("words", language.words());
    put("title", requireNonNullElse(rules.text(Rule.TITLE), language.word("untitled")));
    put("logoUrl", rules.text(Rule.LOGO_URL)).put("shopUrl", rules.text(Rule.SHOP_URL));
  }

  /** Whether the script may show a word: it is a scene's, or the script names it. */
  static boolean scriptUses(String word) {
    return word.matches("(?!refused).*(Heading|Text)") || SCRIPT.contains("words." + word);
  }

  /** Null leaves a value out. */
  Html put(String name, @Nullable Object value) {
    values.compute(name, (same, old) -> value);
    return this;
  }

  Page draw(Template template) {
    String policy =
        POLICY
            + (accentStyle == null ? "" : " " + hash(accentStyle))
            + "; frame-ancestors "
            + (values.containsKey("framed") ? "'self'" : "'none'");
    return new Page(
        Buffer.buffer(template.execute(values)),
        Map.of(
            "Content-Security-Policy", policy,
            "Referrer-Policy", "no-referrer",
            "X-Content-Type-Options", "nosniff",
            "Cache-Control", "no-store",
            "Vary", "Accept-Language"));
  }

  /** Black or white, whichever has more contrast by WCAG's formula. view.js does the same. */
  private static String textOn(String colour) {
    double[] weights = {0.2126, 0.7152, 0.0722};
    double luminance = 0;
    for (int i = 0; i < weights.length; i++) {
      double channel = Integer.parseInt(colour, 1 + 2 * i, 3 + 2 * i, 16) / 255.0;
      luminance +=
          weights[i]
              * (channel <= 0.04045 ? channel / 12.92 : Math.pow((channel + 0.055) / 1.055, 2.4));
    }
    return luminance > 0.179 ? "#000" : "#fff";
  }

  private static String hash(String inline) {
    return "'sha256-"
        + Base64.getEncoder().encodeToString(DigestUtils.sha256(inline.getBytes(UTF_8)))
        + "'";
  }
}
