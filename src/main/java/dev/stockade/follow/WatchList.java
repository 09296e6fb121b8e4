package dev.stockade.follow;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the sales that a round looks at closely, so that thousands of idle ones cost little.
 * Those with news always come first. The others take turns, because what a follower has stored can
 * change without any event.
 */
final class WatchList {
  /**
   * How many unfinished sales, and how many idle ones, a round looks at besides those with news.
   */
  static final int TURNS_IN_A_ROUND = 200;

  // The head of each feed before its last close look. A sale that is missing here has news.
  private final Map<String, String> heads = new HashMap<>();
  // In both, the sale that has waited longest for a look is first.
  private final Set<String> unfinished = new LinkedHashSet<>();
  private final Set<String> idle = new LinkedHashSet<>();

  boolean hasNews(String sale, String head) {
    return !head.equals(heads.get(sale));
  }

  Set<String> takeTurns() {
    Set<String> turns = new HashSet<>();
    unfinished.stream().limit(TURNS_IN_A_ROUND).forEach(turns::add);
    idle.stream().limit(TURNS_IN_A_ROUND).forEach(turns::add);
    return turns;
  }

  /** The sale has news in every round, until {@link #settle} is called. */
  void unsettle(String sale) {
    heads.remove(sale);
    unfinished.remove(sale);
    idle.remove(sale);
  }

  void settle(String sale, String head, boolean finished) {
    heads.put(sale, head);
    (finished ? idle : unfinished).add(sale);
  }

  void retain(Set<String> sales) {
    heads.keySet().retainAll(sales);
    unfinished.retainAll(sales);
    idle.retainAll(sales);
  }
}
