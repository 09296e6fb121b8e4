package dev.stockade.fairness;

/**
 * An event that broke the rule.
 *
 * @param reason a sentence without its full stop
 */
public record Breach(long seq, String type, String reason) {}
