package dev.stockade.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.async.Loop;
import dev.stockade.audit.PurchaseTable.Column;
import dev.stockade.inventory.Audit.Part;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Lots;
import dev.stockade.inventory.Status;
import dev.stockade.store.Setup;
import dev.stockade.store.format.StoredPlace;
import dev.stockade.store.format.StoredRecord;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares each record with its events, and looks for the reasons and the places that it should
 * have.
 */
final class RecordCheck {
  private static final Pattern REASON = Pattern.compile(".{16}\\d{1,9}");
  private static final int UNSEEN_AT_ONCE = 10_000;
  private static final int SEED_LENGTH = 32;

  /** A reason beside a record, which should be there if its number is within the record's count. */
  private record Reason(String id, long number) {}

  private final Scope scope;
  private final Deque<Reason> reasonsDue = new ArrayDeque<>();
  private final Deque<Reason> reasonsFound = new ArrayDeque<>();
  private final Deque<String> placesDue = new ArrayDeque<>();

  RecordCheck(Scope scope) {
    this.scope = scope;
  }

  Future<Void> run() {
    return scope
        .reader()
        .scan(
            SaleReader.RECORDS,
            fields ->
                scope
                    .replay()
                    .openWindow()
                    .compose(
                        opened -> {
                          fields.forEach(this::visit);
                          return followUp().map(done -> scope.findings().hasRoom());
                        }))
        .compose(scanned -> Loop.whileTrue(this::checkSomeUnseen));
  }

  /** A scan that spans a failover can miss anything, so what it has not seen is looked up. */
  private Future<Boolean> checkSomeUnseen() {
    Deque<String> ids = new ArrayDeque<>(scope.table().awaiting(Awaits.RECORD, UNSEEN_AT_ONCE));
    if (ids.isEmpty() || !scope.findings().hasRoom()) {
      return Future.succeededFuture(false);
    }
    return scope
        .replay()
        .openWindow()
        .compose(opened -> scope.withRecords(ids, id -> id, this::check))
        .compose(checked -> followUp())
        .map(true);
  }

  private void visit(SaleReader.Field field) {
    String name = new String(field.name(), ISO_8859_1);
    if (name.length() == Scope.ID_LENGTH) {
      check(name, scope.reader().decode(name, field.value()));
    } else if (REASON.matcher(name).matches()) {
      reasonsFound.add(
          new Reason(
              name.substring(0, Scope.ID_LENGTH), Long.parseLong(name.substring(Scope.ID_LENGTH))));
    }
  }

  private void check(String id, @Nullable StoredRecord record) {
    PurchaseTable table = scope.table();
    int row = table.find(id);
    if (row == PurchaseTable.NONE) {
      scope.findings().add(Part.RECORD, id, "It has a record, but no event.");
      return;
    }
    table.pass(row, Awaits.RECORD);
    if (record == null) {
      scope.findings().add(Part.RECORD, id, "Its record is missing or cannot be read.");
      return;
    }
    compare(record, row);
    checkText(record);
    table.set(
        row,
        Column.AWAITS,
        Awaits.owners(OwnerEntry.ownersOf(record).size())
            | (record.state().status() == Status.HELD ? Awaits.DEADLINE : 0));
    placesDue.addAll(Members.of(record, scope.reader().setup().catalogue()));
    for (int number = 1; number <= reasonCount(record); number++) {
      reasonsDue.add(new Reason(id, number));
    }
  }

  private void compare(StoredRecord record, int row) {
    PurchaseTable table = scope.table();
    if (table.get(row, Column.STATE)
            != Digests.state(record.state(), record.updatedAt(), record.paymentReference() != null)
        || table.get(row, Column.TIMES)
            != Digests.createdAt(record.createdAt()) + Digests.heldAt(record.heldAt())) {
      scope
          .findings()
          .add(
              Part.RECORD,
              record.id(),
              "Its record, which is "
                  + record.state().status().word()
                  + ", is not what its events give.");
    }
    if (table.get(row, Column.PLACE) != Digests.place(record.place())) {
      scope
          .findings()
          .add(
              Part.PLACE,
              record.id(),
              "Its record has another place in the queue than its events give.");
    }
  }

  private void checkText(StoredRecord record) {
    Setup setup = scope.reader().setup();
    String buyer = record.buyer();
    StoredPlace place = record.place();
    if (!Objects.equals(
        record.owners().buyer(), buyer == null ? null : Ids.buyer(setup.sale(), buyer))) {
      scope
          .findings()
          .add(
              Part.RECORD,
              record.id(),
              "It counts towards the limits of somebody who is not its buyer.");
    }
    if (record.isErased()
        && (buyer != null
            || record.reference() != null
            || !record.owners().identities().isEmpty())) {
      scope
          .findings()
          .add(Part.RECORD, record.id(), "It is erased, but its record has personal data.");
    }
    if (buyer != null && place != null && place.draw() <= setup.seeds().length() / SEED_LENGTH) {
      String seed = setup.draws(0).seed(place.draw());
      if (seed != null && place.number() != Lots.of(seed, buyer, record.weight())) {
        scope
            .findings()
            .add(Part.PLACE, record.id(), "Its lot is not the one that the seed gives its buyer.");
      }
    }
  }

  private Future<Void> followUp() {
    SaleReader reader = scope.reader();
    return reader
        .ask(
            "present",
            List.of(),
            placesDue,
            Members::bytes,
            scope.replay()::catchUp,
            (place, found) -> {
              if (found.toLong() == 0) {
                scope.reportIfUnchanged(
                    Part.PLACE,
                    Members.idOf(place),
                    Members.isInLane(place)
                        ? "It waits, but is missing from the lane of its cart."
                        : "It waits, but is not counted among those who want one of its items.");
              }
            })
        .compose(
            done ->
                reader.fetch(
                    SaleReader.RECORDS,
                    reasonsDue,
                    reason -> (reason.id() + reason.number()).getBytes(ISO_8859_1),
                    scope.replay()::catchUp,
                    (reason, text) -> {
                      if (text.toBytes().length == 0) {
                        scope.reportIfUnchanged(
                            Part.RECORD, reason.id(), "One of its reasons is missing.");
                      }
                    }))
        .compose(
            done ->
                scope.withRecords(
                    reasonsFound,
                    Reason::id,
                    (reason, record) -> {
                      if (record != null && reason.number() > reasonCount(record)) {
                        scope.reportIfUnchanged(
                            Part.RECORD,
                            reason.id(),
                            "A reason is stored that its record does not have.");
                      }
                    }));
  }

  private static int reasonCount(StoredRecord record) {
    return requireNonNullElse(record.state().extra().number("reasons"), 0);
  }
}
