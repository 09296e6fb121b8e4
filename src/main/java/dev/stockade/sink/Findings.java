package dev.stockade.sink;

import java.util.ArrayList;
import java.util.List;

/** How a sale's copy differs from Redis, at the event that the copy had reached. */
public final class Findings {
  private static final int MOST_LISTED = 1_000;

  private final long seq;
  private final List<String> listed = new ArrayList<>();
  private long count;

  Findings(long seq) {
    this.seq = seq;
  }

  void add(String difference) {
    if (++count <= MOST_LISTED) {
      listed.add(difference);
    }
  }

  public long seq() {
    return seq;
  }

  public long count() {
    return count;
  }

  /** The first differences, a line of text for each. */
  public List<String> listed() {
    return List.copyOf(listed);
  }
}
