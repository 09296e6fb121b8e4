package dev.stockade.client;

/**
 * An event that {@code stockade webhooks} has posted.
 *
 * @param id the same each time that this event is delivered
 * @param itemsOmitted whether the event's list of items is empty only because it was too long to
 *     post. The feed has the whole event.
 */
public record Webhook(String id, String saleId, Event event, boolean itemsOmitted) {}
