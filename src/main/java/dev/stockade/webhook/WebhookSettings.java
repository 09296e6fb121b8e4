package dev.stockade.webhook;

import java.time.Duration;

/**
 * What to post, and where.
 *
 * @param fromStart whether a new name begins with each sale's first event, and not now
 * @param concurrency the most requests under way at once
 * @param timeout for connecting, and again for the answer
 */
public record WebhookSettings(
    WebhookName name,
    Subscriber subscriber,
    Signer signer,
    boolean fromStart,
    int concurrency,
    Duration timeout) {
  public EndpointUrl url() {
    return subscriber.url();
  }
}
