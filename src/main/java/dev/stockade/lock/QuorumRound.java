package dev.stockade.lock;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One question to all of a quorum's servers, and the answers that came in time. */
final class QuorumRound {
  private static final double CLOCK_DRIFT = 0.01;
  private static final long CLOCK_GRAIN_MILLIS = 2;

  private final int servers;
  private final Deadline deadline;
  private final Predicate<QuorumRound> decided;
  private final Promise<QuorumRound> closed = Promise.promise();
  private final List<Holder> holders = new ArrayList<>();
  private int answers;
  private int failures;
  private boolean inDoubt;

  private QuorumRound(int servers, Deadline deadline, Predicate<QuorumRound> decided) {
    this.servers = servers;
    this.deadline = deadline;
    this.decided = decided;
  }

  /** Counts replies, each of which ends by the deadline, until more would not matter. */
  static Future<QuorumRound> of(
      List<Future<Optional<Holder>>> replies, Deadline deadline, Predicate<QuorumRound> decided) {
    QuorumRound round = new QuorumRound(replies.size(), deadline, decided);
    replies.forEach(reply -> reply.onComplete(round::count));
    return round.closed.future();
  }

  static int majorityOf(int servers) {
    return servers / 2 + 1;
  }

  private void count(AsyncResult<Optional<Holder>> reply) {
    if (closed.future().isComplete()) {
      return;
    }
    if (reply.succeeded()) {
      answers++;
      reply.result().ifPresent(holders::add);
    } else {
      failures++;
      inDoubt |= !(reply.cause() instanceof UnavailableException);
    }
    if (answers + failures == servers || decided.test(this)) {
      closed.complete(this);
    }
  }

  int majority() {
    return majorityOf(servers);
  }

  boolean hasQuorum() {
    return answers >= majority();
  }

  /** Whether a majority has the lock under this token. */
  boolean confirms(String token) {
    return votesFor(token).size() >= majority();
  }

  /** Whether a majority does not. */
  boolean denies(String token) {
    return answers - votesFor(token).size() >= majority();
  }

  boolean decides(String token) {
    return confirms(token) || denies(token);
  }

  /** Whether any server may have acted for this token. */
  boolean mayHaveChanged(String token) {
    return inDoubt || answers + failures < servers || !votesFor(token).isEmpty();
  }

  List<Holder> votesFor(String token) {
    return holders.stream().filter(holder -> holder.token().equals(token)).toList();
  }

  /** The token that was granted the lock, and that the silent servers could give a majority. */
  Optional<String> holder() {
    return holders.stream()
        .filter(holder -> holder.agreed() && !denies(holder.token()))
        .max(Comparator.comparingLong(Holder::fence))
        .map(Holder::token);
  }

  /** Whether {@link #holder} is certain: any majority includes a server that knows of a grant. */
  boolean showsHolder() {
    return holder().map(this::confirms).orElseGet(this::hasQuorum);
  }

  /** The token's grant: valid until fewer than a majority have it, less time spent and drift. */
  Grant grant(String token) {
    List<Holder> votes = votesFor(token);
    long[] ttls = votes.stream().mapToLong(Holder::ttlMillis).sorted().toArray();
    long ttl = ttls[Math.max(0, ttls.length - majority())];
    long drift = (long) (ttl * CLOCK_DRIFT) + CLOCK_GRAIN_MILLIS;
    long fence =
        Collections.max(
                votes, Comparator.comparing(Holder::agreed).thenComparingLong(Holder::fence))
            .fence();
    return new Grant(fence, Math.max(0, ttl - deadline.elapsedMillis() - drift));
  }

  String shortfall() {
    return "Too few lock servers answered: " + answers + " of " + servers + ".";
  }
}
