package dev.stockade.store.purchase;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Action;
import dev.stockade.inventory.Cause;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import dev.stockade.store.format.StoredRecord;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Blocks buyers and identities. It first marks them all, so that they get nothing new, and then
 * cancels what they have: the waiting purchases first, so that no freed unit goes to one of them.
 * Every step can be repeated.
 */
public final class Blocking {
  private static final Script BLOCK = Script.load("purchase/block");
  private static final int MOST_PER_CALL = 250;
  private static final int CANCELS_AT_ONCE = 1_000;
  private static final int ID_LENGTH = 16;

  /** A page of an owner's purchases: see lua/lib/owner-pages.lua. */
  private record Look(String owner, long page) {}

  private final StoreContext context;
  private final Purchases purchases;
  private final Command.Block block;
  private final Deadline deadline;
  private final Deque<Look> looks = new ArrayDeque<>();
  private final Set<String> waiting = new LinkedHashSet<>();
  private final Set<String> held = new LinkedHashSet<>();
  private boolean hasBegun;
  private long cancelled;

  public Blocking(
      StoreContext context, Purchases purchases, Command.Block block, Deadline deadline) {
    this.context = context;
    this.purchases = purchases;
    this.block = block;
    this.deadline = deadline;
    Stream.concat(
            block.buyers().stream().map(buyer -> Ids.buyer(block.sale(), buyer)),
            block.identities().stream())
        .distinct()
        .forEach(owner -> looks.add(new Look(owner, 0)));
  }

  public Future<Outcome<Command.Blocked>> run() {
    return Refusals.then(
            look(),
            looked -> {
              List<String> ids = Stream.concat(waiting.stream(), held.stream()).distinct().toList();
              return block.dryRun()
                  ? Future.succeededFuture(Outcome.done(new Command.Blocked(ids.size())))
                  : cancel(ids.subList(0, waiting.size()))
                      .compose(done -> cancel(ids.subList(waiting.size(), ids.size())))
                      .map(done -> Outcome.done(new Command.Blocked(cancelled)));
            })
        .recover(
            cause ->
                Future.failedFuture(
                    block.dryRun()
                        ? StoreFaults.nothingDone(cause)
                        : hasBegun ? StoreFaults.inDoubt(cause) : cause));
  }

  private Future<Outcome<Boolean>> look() {
    List<Look> some = looks.stream().limit(MOST_PER_CALL).toList();
    Consumer<Request> arguments =
        request -> {
          request.arg(block.dryRun() ? "count" : block.blocked() ? "block" : "lift");
          some.forEach(
              look -> request.arg(StoredRecord.Owners.packed(look.owner())).arg(look.page()));
        };
    return Refusals.then(
        context
            .calls()
            .run(BLOCK, block.sale(), Durability.DURABLE, arguments, deadline)
            .map(reply -> Refusals.orElse(reply, this::take)),
        isDone -> isDone ? Future.succeededFuture(Outcome.done(true)) : look());
  }

  private boolean take(Response reply) {
    hasBegun = true;
    for (int i = 3; i < reply.size(); i += 3) {
      Look look = looks.remove();
      if (block.blocked()) {
        for (long page = 1; look.page() == 0 && page <= reply.get(i).toLong(); page++) {
          looks.add(new Look(look.owner(), page));
        }
        addIds(reply.get(i + 1).toString(), waiting);
        addIds(reply.get(i + 2).toString(), held);
      }
    }
    return looks.isEmpty();
  }

  private Future<Void> cancel(List<String> ids) {
    if (ids.isEmpty()) {
      return Future.succeededFuture();
    }
    int count = Math.min(CANCELS_AT_ONCE, ids.size());
    return Future.join(ids.subList(0, count).stream().map(this::cancel).toList())
        .compose(done -> cancel(ids.subList(count, ids.size())));
  }

  private Future<?> cancel(String id) {
    return purchases
        .act(
            new Command.Act(
                block.sale(), id, null, new Action.Block(block.reason()), block.actor()),
            deadline)
        .andThen(
            acted -> {
              if (acted.result() instanceof Outcome.Done<Command.Acted> done
                  && done.value().receipt().purchase().cause() == Cause.BLOCKED) {
                cancelled++;
              }
            });
  }

  private static void addIds(String ids, Set<String> into) {
    for (int at = 0; at < ids.length(); at += ID_LENGTH) {
      into.add(ids.substring(at, at + ID_LENGTH));
    }
  }
}
