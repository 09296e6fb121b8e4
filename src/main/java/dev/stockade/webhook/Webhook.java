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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An HTTP endpoint as the destination of the feeds. It keeps its positions in Redis. */
public final class Webhook implements Destination {
  private static final Logger log = LoggerFactory.getLogger(Webhook.class);

  private final WebhookSettings settings;
  private final FollowerPositions positions;
  private final Senders senders;
  // Sales created from then on are sent whole, and older ones from where they were first seen.
  // Remembered, so that nothing is skipped if Redis loses the registration.
  private @Nullable Instant since;
  private boolean nameTaken;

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
            "Events after the position up to which all were delivered or set aside",
            follower::lag);
    store
        .metrics()
        .gauge(
            "stockade.webhook.set.aside.events",
            "Events that the endpoint keeps refusing, and those that wait for them",
            follower::setAside);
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
        .enrol(settings.url().toString(), settings.subscriber().fingerprint(), ifNew)
        .map(this::enrolled);
  }

  private boolean enrolled(FollowerPositions.Enrolment enrolment) {
    if (enrolment instanceof FollowerPositions.NameTaken taken && !nameTaken) {
      log.error(
          "Sending nothing: the name {} belongs to a sender with another --to or --types, which"
              + " posts to {}. For a second endpoint, give this sender a --name of its own. To"
              + " replace the other, run this command once with --move.",
          settings.name().text(),
          taken.destination());
      senders.endAll();
    }
    nameTaken = enrolment instanceof FollowerPositions.NameTaken;
    if (enrolment instanceof FollowerPositions.Enrolled enrolled) {
      since = enrolled.since();
    }
    return !nameTaken;
  }

  @Override
  public Future<?> saleFound(String sale, Progress progress) {
    if (since == null || nameTaken) {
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
