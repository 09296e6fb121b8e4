package dev.stockade.audit;

import dev.stockade.async.Loop;
import dev.stockade.inventory.Audit;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Instant;

/** Checks that the sweeper will come for each hold at its deadline. */
final class DeadlineCheck {
  private static final int IDS_AT = 6;

  private final Scope scope;
  private long lastTime = -1;

  DeadlineCheck(Scope scope) {
    this.scope = scope;
  }

  /** A hold whose entry was swept meanwhile has an event, which the last catching up finds. */
  Future<Void> run() {
    return Loop.whileTrue(
            () ->
                scope.reader().read("deadlines", request -> request.arg(lastTime)).map(this::take))
        .compose(read -> scope.replay().openWindow())
        .onSuccess(
            done ->
                scope
                    .table()
                    .awaiting(Awaits.DEADLINE, Audit.MOST_DAMAGE)
                    .forEach(
                        id ->
                            scope
                                .findings()
                                .add(
                                    Audit.Part.DEADLINE,
                                    id,
                                    "It is held, but the sweeper does not know its deadline.")));
  }

  private boolean take(Response entries) {
    PurchaseTable table = scope.table();
    for (int i = 0; i < entries.size(); i += 2) {
      lastTime = entries.get(i + 1).toDouble().longValue();
      for (String id : Scope.idsIn(entries.get(i).toBytes(), IDS_AT)) {
        int row = table.find(id);
        if (row != PurchaseTable.NONE
            && table.get(row, PurchaseTable.Column.ENDS)
                == Digests.ends(Instant.ofEpochMilli(lastTime))) {
          table.pass(row, Awaits.DEADLINE);
        }
      }
    }
    return entries.size() > 0;
  }
}
