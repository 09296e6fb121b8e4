package dev.stockade.store.feed;

import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Setup;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.StoredRecord;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells a follower whether the personal text of events that it read earlier still exists. */
public final class Erasures {
  /** The most purchases that one call may ask about. */
  public static final int MOST_PURCHASES = 1_000;

  private static final Script FETCH = Script.load("purchase/fetch");
  private static final int FIRST_RECORD = 4;

  private final StoreContext context;

  public Erasures(StoreContext context) {
    this.context = context;
  }

  /**
   * Those of the purchases that are sure not to be erased. Any other may also be gone, or be more
   * than one call had time for.
   */
  public Future<Set<String>> notErased(String sale, List<String> purchases) {
    return context
        .calls()
        .runWithSetup(
            FETCH,
            sale,
            Durability.IMMEDIATE,
            setup -> request -> purchases.forEach(request::arg),
            context.redis().newDeadline())
        .map(
            outcome ->
                outcome
                    .flatMap(
                        reply -> reply.orRefusal(values -> read(purchases, values, reply.setup())))
                    .match(found -> found, refusal -> Set.of()));
  }

  private static Set<String> read(List<String> purchases, Response values, Setup setup) {
    Set<String> found = new HashSet<>();
    for (int i = FIRST_RECORD; i < values.size(); i++) {
      String id = purchases.get(i - FIRST_RECORD);
      byte[] record = values.get(i).toBytes();
      if (record.length > 0 && !StoredRecord.decode(id, record, setup.catalogue()).isErased()) {
        found.add(id);
      }
    }
    return found;
  }
}
