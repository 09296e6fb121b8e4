package dev.stockade.redis;

import static java.util.Objects.requireNonNull;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Reconnector;
import dev.stockade.redis.fitness.DataLossDetector;
import dev.stockade.redis.topology.Topology;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The way to a standalone Redis, a Sentinel deployment or a cluster. Create and use it on one event
 * loop. It connects, reconnects and follows failovers by itself, and answers every call by its
 * deadline.
 */
public final class RedisClient {
  private static final long REFRESH_MILLIS = 150;

  private final RedisContext context;
  private final Map<Address, Reconnector<MasterLink>> links = new HashMap<>();
  private final Map<Address, DataLossDetector> lossDetectors = new HashMap<>();
  private final List<Subscription> subscriptions = new ArrayList<>();
  private final Promise<Void> firstContact = Promise.promise();
  private final long refresher;
  private volatile int mastersUnavailable = 1;
  private Runnable onReconnect = () -> {};
  private boolean closed;

  public RedisClient(Vertx vertx, RedisSettings settings, Metrics metrics) {
    context = RedisContext.of(vertx, settings, metrics);
    refresher = vertx.setPeriodic(1, REFRESH_MILLIS, id -> refresh());
  }

  /**
   * Runs a call whose reply must survive a failover, as far as --wait-replicas asks. It fails with
   * {@link UnavailableException} only if it did nothing, and else with {@link
   * OutcomeUnknownException}.
   */
  public Future<Response> durably(Call.OfScript call, Deadline deadline) {
    return new RetryingCall(context, this::linkTo, call, true, deadline).start();
  }

  /** A reply, and whether an earlier attempt of the same call may have run before it. */
  public record Answer(Response reply, boolean repeated) {}

  /** As {@link #durably}, for a call whose repeat cannot tell what its first attempt found. */
  public Future<Answer> durablyNotingRepeats(Call.OfScript call, Deadline deadline) {
    RetryingCall retrying = new RetryingCall(context, this::linkTo, call, true, deadline);
    return retrying.start().map(reply -> new Answer(reply, retrying.mayHaveRun()));
  }

  /** Listens until this closes. {@code onGap} runs after each time that it may have missed some. */
  public void subscribe(String channel, Consumer<String> onMessage, Runnable onGap) {
    Subscription subscription = new Subscription(context, channel, onMessage, onGap);
    subscriptions.add(subscription);
    subscription.maintain(this::linkTo);
  }

  /**
   * Runs a read, or a write that may be lost or repeated at no cost. It never waits for replicas,
   * and fails with {@link UnavailableException}.
   */
  public Future<Response> immediately(Call call, Deadline deadline) {
    return new RetryingCall(context, this::linkTo, call, false, deadline).start();
  }

  /** A deadline for work that no request is waiting for. */
  public Deadline newDeadline() {
    return Deadline.in(context.settings().requestTimeout());
  }

  /** Completes when a master has first answered and passed its check. */
  public Future<Void> firstContact() {
    return firstContact.future();
  }

  /**
   * Runs whenever a connection to a master opens after the first, as after a restart or a failover.
   */
  public void onReconnect(Runnable listener) {
    onReconnect = listener;
  }

  /** Safe to read from any thread. */
  public int mastersUnavailable() {
    return mastersUnavailable;
  }

  public void close() {
    closed = true;
    context.vertx().cancelTimer(refresher);
    context.topology().close();
    links.values().forEach(Reconnector::close);
  }

  private @Nullable MasterLink linkTo(Address master) {
    return closed ? null : links.computeIfAbsent(master, this::dial).get();
  }

  private Reconnector<MasterLink> dial(Address master) {
    Supplier<Future<MasterLink>> open =
        () ->
            MasterLink.open(context, master, lossDetectorOf(master))
                .onSuccess(link -> context.vertx().runOnContext(next -> connected()));
    return new Reconnector<>("Redis " + master, open, MasterLink::closed, MasterLink::close);
  }

  /** Outside a cluster there is one set of keys, whichever server has it now. */
  private DataLossDetector lossDetectorOf(Address master) {
    RedisUrl url = context.settings().url();
    return lossDetectors.computeIfAbsent(
        url.kind() == RedisUrl.Kind.CLUSTER ? master : url.seeds().get(0),
        shard -> new DataLossDetector(url.database(), context.metrics()::redisLostData));
  }

  private void connected() {
    if (!firstContact.tryComplete()) {
      onReconnect.run();
    }
  }

  private void refresh() {
    Topology topology = context.topology();
    topology.refresh();
    Set<Address> masters = topology.masters();
    for (Address address : List.copyOf(links.keySet())) {
      // A cluster node with no slots may be importing its first.
      if (!masters.contains(address) && !address.equals(topology.resolve(address))) {
        requireNonNull(links.remove(address)).close();
      }
    }
    if (context.settings().url().kind() == RedisUrl.Kind.CLUSTER) {
      lossDetectors.keySet().retainAll(masters);
    }
    subscriptions.forEach(subscription -> subscription.maintain(this::linkTo));
    long down = masters.stream().filter(master -> linkTo(master) == null).count();
    mastersUnavailable = masters.isEmpty() ? 1 : (int) down;
  }
}
