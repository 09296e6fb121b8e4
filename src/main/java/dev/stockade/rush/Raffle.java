package dev.stockade.rush;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a drop's crowd asks of a queue, and whether it stays to see the queue end.
 *
 * @param fanPercent the share of the buyers who join with {@code fanWeight} lots
 * @param alternatives for each SKU, the others that its buyers would take, the best first
 * @param endsAt a time that has passed, to end the queue with once nobody left can win; or null
 * @param staysToTheEnd whether a buyer whose items are sold out waits to be told that it is over
 */
public record Raffle(
    int fanPercent,
    int fanWeight,
    Map<String, List<String>> alternatives,
    @Nullable String endsAt,
    boolean staysToTheEnd) {

  /** Gives each SKU so many of those that follow it, starting again from the first. */
  public static Map<String, List<String>> followers(List<String> skus, int count) {
    Map<String, List<String>> followers = new HashMap<>();
    for (int i = 0; i < skus.size(); i++) {
      followers.put(
          skus.get(i),
          IntStream.rangeClosed(i + 1, i + count)
              .mapToObj(next -> skus.get(next % skus.size()))
              .toList());
    }
    return followers;
  }
}
