package dev.stockade.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.stockade.async.Loop;
import dev.stockade.inventory.Audit.Part;
import dev.stockade.store.Snapshot;
import dev.stockade.store.format.StoredCounts;
import dev.stockade.store.format.StoredRecord;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each place in the queue is that of a waiting purchase, and that turns can reach it.
 */
final class QueueCheck {
  private final Scope scope;
  private final StoredCounts counts;
  private final long startSeq;
  private String lastMember = "";
  private long ended;

  QueueCheck(Scope scope, Snapshot start) {
    this.scope = scope;
    counts = start.counts();
    startSeq = start.seq();
  }

  Future<Void> run() {
    return Loop.whileTrue(this::step)
        .onSuccess(
            done -> {
              // No event says when the queue ended, so this can be compared only if the sale stood
              // still.
              if (scope.reader().seq() == startSeq
                  && scope.findings().hasRoom()
                  && ended != counts.ended()) {
                scope
                    .findings()
                    .add(
                        Part.PLACE,
                        null,
                        ended
                            + " purchases wait in a queue that has ended, but the sale counts "
                            + counts.ended()
                            + ".");
              }
            });
  }

  private Future<Boolean> step() {
    return scope
        .reader()
        .read("members", request -> request.arg(Members.bytes(lastMember)))
        .compose(
            reply -> {
              List<String> members =
                  reply.stream().map(member -> member.toString(ISO_8859_1)).toList();
              if (members.isEmpty()) {
                return Future.succeededFuture(false);
              }
              lastMember = members.get(members.size() - 1);
              Deque<String> places =
                  new ArrayDeque<>(members.stream().filter(Members::isPlace).toList());
              Set<String> lanes = new LinkedHashSet<>();
              return scope
                  .replay()
                  .openWindow()
                  .compose(
                      opened ->
                          scope.withRecords(
                              places,
                              Members::idOf,
                              (place, record) -> check(place, record, lanes)))
                  .compose(checked -> checkHints(new ArrayDeque<>(lanes)))
                  .map(checked -> scope.findings().hasRoom());
            });
  }

  private void check(String member, @Nullable StoredRecord record, Set<String> lanes) {
    Set<String> due =
        record == null ? Set.of() : Members.of(record, scope.reader().setup().catalogue());
    if (record == null || !due.contains(member)) {
      scope.reportIfUnchanged(
          Part.PLACE,
          Members.idOf(member),
          "The queue has a place for it that its record does not give.");
    } else if (Members.isInLane(member)) {
      lanes.add(Members.prefixOf(member));
      boolean isItsFirst = member.equals(due.iterator().next());
      ended +=
          isItsFirst && requireNonNull(record.place()).generation() != counts.generation() ? 1 : 0;
    }
  }

  private Future<Void> checkHints(Deque<String> lanes) {
    return scope
        .reader()
        .ask(
            "overlooked",
            List.of(),
            lanes,
            Members::bytes,
            Future::succeededFuture,
            (lane, head) -> {
              if (!head.toString().isEmpty()) {
                scope
                    .findings()
                    .add(
                        Part.PLACE,
                        head.toString(),
                        "It is the first to wait for its cart, but turns would pass it over.");
              }
            });
  }
}
