package dev.stockade.webhook;

import dev.stockade.follow.Destination;
import dev.stockade.follow.Follower;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.FollowerPositions;
import dev.stockade.store.feed.FollowerReports.Progress;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An HTTP endpoint as the destination of the feeds. It keeps its positions in Redis. */
public final class Webhook implements Destination {
  private final WebhookSettings settings;
  private final FollowerPositions positions;
  private final Senders senders;
  // Sales created from then on are sent whole, and older ones from where they were first seen.
  // Remembered, so that nothing is skipped if Redis loses the registration.
  private @Nullable Instant since;

  private Webhook(StoreContext store, WebhookSettings settings) {
    this.settings = settings;
    positions = new FollowerPositions(store, settings.name().followerId());
    senders = new Senders(store, positions, settings);
  }

  public static Follower follower(StoreContext store, WebhookSettings settings) {
    Follower follower = new Follower(store, new Webhook(store, settings));
    store
        .metrics()
        .gauge(
            "stockade.webhook.lag.events",
            "Events after the position up to which the endpoint has taken all",
            follower::lag);
    return follower;
  }

  @Override
  public String id() {
    return settings.name().followerId();
  }

  @Override
  public Future<Set<String>> beginRound() {
    return Future.succeededFuture(Set.of());
  }

  @Override
  public Future<Boolean> register() {
    Instant ifNew = since == null && settings.fromStart() ? Instant.EPOCH : since;
    return positions
        .enrol(settings.url().toString(), ifNew)
        .onSuccess(stored -> since = stored)
        .map(true);
  }

  @Override
  public Future<?> saleFound(String sale, Progress progress) {
    if (since == null) {
      return Future.succeededFuture();
    }
    return progress.reportedSeq() == 0 && progress.saleCreatedAt().isBefore(since)
        ? positions.skipPast(sale, progress.saleCreatedAt())
        : senders.catchUp(sale, progress);
  }

  @Override
  public Future<?> saleGone(String sale) {
    return senders.end(sale);
  }

  @Override
  public Future<?> close() {
    return senders.close();
  }
}
