package dev.stockade.client;

import java.util.List;

/** A recount of the feed up to {@code seq}, compared with the live counters. */
public record Audit(boolean consistent, long seq, List<Object> discrepancies) {}
