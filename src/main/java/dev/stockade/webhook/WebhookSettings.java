package dev.stockade.webhook;

import dev.stockade.inventory.Event;
import java.time.Duration;
import java.util.Set;

/**
 * What to post, and where.
 *
 * @param fromStart whether a new name begins with each sale's first event, and not now
 * @param concurrency the most requests under way at once
 * @param timeout for connecting, and again for the answer
 */
public record WebhookSettings(
    WebhookName name,
    EndpointUrl url,
    Signer signer,
    Set<Event.Kind> kinds,
    boolean fromStart,
    int concurrency,
    Duration timeout) {}
