package dev.stockade.lock;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Ids;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Locks that a majority of independent servers must agree on. */
final class Redlock implements LockStore {
  private final List<LockServer> servers;
  private final long longestRoundMillis;

  Redlock(List<LockServer> servers, Duration requestTimeout) {
    this.servers = servers;
    // Short, since a server that is slow uses up the lock's time.
    longestRoundMillis = requestTimeout.toMillis() / 6;
  }

  @Override
  public Future<Attempt> acquire(Claim claim, Mode mode, Deadline request) {
    return new Election(claim, request).run(mode);
  }

  @Override
  public Future<Optional<Grant>> renew(Claim claim, Deadline request) {
    String token = claim.token();
    return ask(
            request,
            (server, deadline) -> server.renew(claim, deadline),
            round -> round.decides(token))
        .map(
            round -> {
              if (!round.decides(token)) {
                throw undecided(round, token);
              }
              if (round.confirms(token)) {
                return Optional.of(round.grant(token));
              }
              // A minority may just have prolonged it, and would vote against the next holder.
              release(claim.name(), token, true, request);
              return Optional.empty();
            });
  }

  @Override
  public Future<Boolean> release(String name, String token, boolean announce, Deadline request) {
    return ask(
            request,
            (server, deadline) -> server.release(name, token, announce, deadline),
            round -> round.decides(token))
        .map(
            round -> {
              // A majority that answered is a majority that no longer has the token.
              if (!round.hasQuorum()) {
                throw undecided(round, token);
              }
              return !round.denies(token);
            });
  }

  @Override
  public Future<Optional<Grant>> inspect(String name, Deadline request) {
    return ask(
            request, (server, deadline) -> server.inspect(name, deadline), QuorumRound::showsHolder)
        .map(round -> requireQuorum(round).holder().map(round::grant));
  }

  private Future<QuorumRound> ask(
      Deadline request,
      BiFunction<LockServer, Deadline, Future<Optional<Holder>>> question,
      Predicate<QuorumRound> decided) {
    Deadline deadline = roundDeadline(request);
    return QuorumRound.of(askAll(server -> question.apply(server, deadline)), deadline, decided);
  }

  /** Passes over servers that are down, unless it would take one of them to make a majority. */
  private List<Future<Optional<Holder>>> askAll(
      Function<LockServer, Future<Optional<Holder>>> question) {
    boolean enough =
        servers.stream().filter(LockServer::isConnected).count()
            >= QuorumRound.majorityOf(servers.size());
    return servers.stream()
        .map(
            server ->
                enough && !server.isConnected()
                    ? Future.<Optional<Holder>>failedFuture(new UnavailableException("It is down."))
                    : question.apply(server))
        .toList();
  }

  // At most half of what is left, since an acquire has two rounds.
  private Deadline roundDeadline(Deadline request) {
    return Deadline.in(
        Duration.ofMillis(Math.min(longestRoundMillis, request.remainingMillis() / 2)));
  }

  private static QuorumRound requireQuorum(QuorumRound round) {
    if (!round.hasQuorum()) {
      throw new UnavailableException(round.shortfall());
    }
    return round;
  }

  private static RuntimeException undecided(QuorumRound round, String token) {
    return round.mayHaveChanged(token)
        ? new OutcomeUnknownException(round.shortfall())
        : new UnavailableException(round.shortfall());
  }

  /** One try for a lock: a vote, then the fence's write-back. */
  private final class Election {
    private final Claim claim;
    private final String token;
    private final Deadline request;
    private final String attempt = Ids.random();
    private List<Future<Optional<Holder>>> votes = List.of();
    private boolean won;

    Election(Claim claim, Deadline request) {
      this.claim = claim;
      this.token = claim.token();
      this.request = request;
    }

    Future<Attempt> run(Mode mode) {
      Deadline deadline = roundDeadline(request);
      votes = askAll(server -> server.vote(claim, attempt, mode, deadline));
      return QuorumRound.of(votes, deadline, this::isDecided)
          .compose(
              vote ->
                  requireQuorum(vote).confirms(token)
                      ? agreeOn(fence(vote))
                      : Future.succeededFuture(refusal(vote)))
          .onComplete(
              result -> {
                if (!(result.result() instanceof Attempt.Granted)) {
                  undo();
                }
              });
    }

    // A retry waits for the servers that know its earlier grant, so that it answers the same fence.
    private boolean isDecided(QuorumRound vote) {
      boolean isRetry = vote.votesFor(token).stream().anyMatch(Holder::agreed);
      return isRetry ? earlierFence(vote).isPresent() : vote.decides(token);
    }

    /** The fence of a grant that a majority has held for this token ever since. */
    private Optional<Long> earlierFence(QuorumRound vote) {
      List<Long> agreed =
          vote.votesFor(token).stream().filter(Holder::agreed).map(Holder::fence).toList();
      return agreed.stream()
          .filter(fence -> Collections.frequency(agreed, fence) >= vote.majority())
          .findAny();
    }

    private long fence(QuorumRound vote) {
      return earlierFence(vote)
          .orElseGet(
              () -> vote.votesFor(token).stream().mapToLong(Holder::fence).max().orElseThrow());
    }

    // Without this, a later majority that lacks the largest proposal's server could go below it.
    private Future<Attempt> agreeOn(long fence) {
      won = true;
      Deadline deadline = roundDeadline(request);
      List<Future<Optional<Holder>>> replies =
          IntStream.range(0, servers.size())
              .mapToObj(
                  i ->
                      votes
                          .get(i)
                          .compose(
                              vote -> servers.get(i).agree(claim, attempt, vote, fence, deadline)))
              .toList();
      return QuorumRound.of(replies, deadline, round -> round.decides(token))
          .map(
              round -> {
                if (!round.confirms(token)) {
                  throw new UnavailableException(
                      "Too few lock servers confirmed the grant in time.");
                }
                return new Attempt.Granted(round.grant(token).requireValid(), this::undo);
              });
    }

    private Attempt refusal(QuorumRound vote) {
      return vote.holder()
          .<Attempt>map(holder -> new Attempt.Held(holder, vote.grant(holder).validMillis()))
          .orElseGet(Attempt.Undecided::new);
    }

    // A loser wakes nobody: it would wake itself, take the same minority, and never rest.
    private void undo() {
      for (int i = 0; i < servers.size(); i++) {
        servers.get(i).undo(claim, attempt, votes.get(i), won);
      }
    }
  }
}
