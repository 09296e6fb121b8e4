package dev.stockade.inventory;

import java.time.Instant;
import java.util.List;

/**
 * Consecutive events of one sale. A page of large events may be shorter than was asked.
 *
 * @param latestSeq the feed's last event, which may lie beyond this page
 */
public record FeedPage(Instant saleCreatedAt, long latestSeq, List<Event> events) {}
