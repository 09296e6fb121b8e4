package dev.stockade.inventory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a purchase asks of a queue besides its cart.
 *
 * @param weight how many lots it gets
 * @param alternatives further carts, in order of preference, until it has got one
 * @param choice which cart it got, 0 for its first; null unless it had alternatives
 */
public record Odds(int weight, List<Cart> alternatives, @Nullable Integer choice) {
  public static final Odds PLAIN = new Odds(1, List.of(), null);
}
