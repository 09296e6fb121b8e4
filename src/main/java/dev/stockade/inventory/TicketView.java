package dev.stockade.inventory;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the waiting page knows. Of the purchase, the public may see only status, cart and deadline.
 *
 * @param now by Redis's clock
 * @param place null unless it waits
 * @param lot null until its draw has happened
 * @param draw the one that it is in; null if it joined after a draw, left before its own, or never
 *     waited
 * @param names of the items in its carts, where they have one, by SKU
 */
public record TicketView(
    Purchase purchase,
    Rules rules,
    Instant now,
    @Nullable Place place,
    @Nullable String lot,
    @Nullable Draw draw,
    boolean cameAfterDraw,
    Map<String, String> names) {

  /** The seed is null until it is revealed. */
  public record Draw(String commitment, @Nullable String seed, int weight) {}

  public @Nullable String title() {
    return rules.text(Rule.TITLE);
  }

  public Sale.State saleState() {
    return rules.stateAt(now);
  }

  public @Nullable Instant opensAt() {
    return rules.opensAt();
  }

  /** The shop's checkout for this purchase, once it has its units. */
  public @Nullable String checkoutUrl() {
    String url = rules.text(Rule.CHECKOUT_URL);
    if (url == null
        || (purchase.status() != Status.HELD && purchase.status() != Status.CONFIRMED)) {
      return null;
    }
    int fragment = url.contains("#") ? url.indexOf('#') : url.length();
    String base = url.substring(0, fragment);
    String joint = !base.contains("?") ? "?" : base.endsWith("?") || base.endsWith("&") ? "" : "&";
    // Neither id has a character that a query must escape.
    return base
        + joint
        + "sale="
        + purchase.sale()
        + "&purchase="
        + purchase.id()
        + url.substring(fragment);
  }
}
