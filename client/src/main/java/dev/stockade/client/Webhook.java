package dev.stockade.client;

/**
 * An event that {@code stockade webhooks} has posted.
 *
 * @param id the same each time that this event is delivered
 */
public record Webhook(String id, String saleId, Event event) {}
