package dev.stockade.audit;

import dev.stockade.async.Loop;
import dev.stockade.audit.PurchaseTable.Column;
import dev.stockade.inventory.Audit.Part;
import dev.stockade.inventory.Status;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.store.format.StoredRecord.Owners;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each owner lists just their own purchases, and that their limits count just those.
 */
final class OwnerCheck {
  private static final int PAGES_AT_ONCE = 500;

  private record Listed(OwnerEntry entry, String id) {}

  private record IdPage(OwnerEntry entry, int number) {
    byte[] field() {
      return new Packer().bytes(Owners.packed(entry.owner)).number(3, number).toBytes();
    }
  }

  private final Scope scope;
  private final Deque<Listed> listed = new ArrayDeque<>();
  private final Deque<IdPage> pages = new ArrayDeque<>();

  OwnerCheck(Scope scope) {
    this.scope = scope;
  }

  Future<Void> run() {
    return scope
        .reader()
        .scan(
            SaleReader.OWNERS,
            fields ->
                scope
                    .replay()
                    .openWindow()
                    .compose(opened -> check(fields))
                    .map(done -> scope.findings().hasRoom()))
        .compose(scanned -> Loop.whileTrue(this::checkSomeUnlisted));
  }

  /** The scan may have missed their owners, as in {@link RecordCheck}, so those are looked up. */
  private Future<Boolean> checkSomeUnlisted() {
    List<String> ids = scope.table().awaiting(Awaits.ANY_OWNER, SaleReader.MOST_ARGUMENTS);
    if (ids.isEmpty() || !scope.findings().hasRoom()) {
      return Future.succeededFuture(false);
    }
    Set<String> owners = new LinkedHashSet<>();
    List<SaleReader.Field> fields = new ArrayList<>();
    return scope
        .replay()
        .openWindow()
        .compose(
            opened ->
                scope.withRecords(
                    new ArrayDeque<>(ids),
                    id -> id,
                    (id, record) ->
                        owners.addAll(record == null ? List.of() : OwnerEntry.ownersOf(record))))
        .compose(
            done ->
                scope
                    .reader()
                    .fetch(
                        SaleReader.OWNERS,
                        new ArrayDeque<>(owners),
                        Owners::packed,
                        scope.replay()::catchUp,
                        (owner, value) ->
                            fields.add(
                                new SaleReader.Field(Owners.packed(owner), value.toBytes()))))
        .compose(done -> check(fields))
        .map(
            done -> {
              ids.forEach(this::reportIfUnlisted);
              return true;
            });
  }

  private void reportIfUnlisted(String id) {
    int row = scope.table().find(id);
    if ((scope.table().get(row, Column.AWAITS) & Awaits.ANY_OWNER) != 0
        && !scope.replay().sawErasure()) {
      scope.findings().add(Part.OWNER, id, "Its buyer or one of its identities does not list it.");
    }
    scope.table().pass(row, Awaits.ANY_OWNER);
  }

  private Future<Void> check(List<SaleReader.Field> fields) {
    List<OwnerEntry> entries = new ArrayList<>();
    for (SaleReader.Field field : fields) {
      if (field.name().length == Owners.LENGTH && field.value().length > 0) {
        decode(field).ifPresent(entries::add);
      }
    }
    for (OwnerEntry entry : entries) {
      entry.latestIds.forEach(id -> listed.add(new Listed(entry, id)));
      IntStream.rangeClosed(1, entry.pages).forEach(number -> pages.add(new IdPage(entry, number)));
    }
    return Loop.whileTrue(
            () ->
                readSomePages()
                    .compose(read -> scope.withRecords(listed, Listed::id, this::recount))
                    .map(done -> !pages.isEmpty()))
        .map(
            done -> {
              entries.forEach(this::compare);
              return null;
            });
  }

  private Optional<OwnerEntry> decode(SaleReader.Field field) {
    try {
      return Optional.of(
          new OwnerEntry(
              Owners.unpacked(field.name()).get(0),
              field.value(),
              scope.reader().setup().catalogue()));
    } catch (RuntimeException damaged) {
      scope
          .findings()
          .add(Part.OWNER, null, "What is stored of a buyer or an identity cannot be read.");
      return Optional.empty();
    }
  }

  private Future<Void> readSomePages() {
    Deque<IdPage> some = new ArrayDeque<>();
    while (some.size() < PAGES_AT_ONCE && !pages.isEmpty()) {
      some.add(pages.remove());
    }
    return scope
        .reader()
        .fetch(
            SaleReader.OWNERS,
            some,
            IdPage::field,
            scope.replay()::catchUp,
            (page, ids) ->
                Scope.idsIn(ids.toBytes(), 0)
                    .forEach(id -> listed.add(new Listed(page.entry(), id))));
  }

  private void recount(Listed purchase, @Nullable StoredRecord record) {
    OwnerEntry entry = purchase.entry();
    String id = purchase.id();
    int index = record == null ? -1 : OwnerEntry.ownersOf(record).indexOf(entry.owner);
    entry.example = id;
    entry.isInDoubt |= index < 0 || scope.replay().hasChanged(id);
    if (record == null || index < 0) {
      scope.reportIfUnchanged(
          Part.OWNER, id, "A buyer or an identity lists it, but no record says that it is theirs.");
      return;
    }
    entry.recount(record.state(), scope.reader().setup());
    int row = scope.table().find(id);
    if (row != PurchaseTable.NONE) {
      scope.table().pass(row, Awaits.owner(index));
    }
    if (record.state().status() == Status.WAITING
        && index == 0
        && entry.latestIds.indexOf(id) != 0) {
      scope.reportIfUnchanged(Part.OWNER, id, "It waits, but its buyer could join again.");
    }
  }

  /** An erasure moves ids between an owner's pages. */
  private void compare(OwnerEntry entry) {
    String difference = entry.difference();
    if (difference != null
        && !entry.isInDoubt
        && !(entry.pages > 0 && scope.replay().sawErasure())) {
      scope
          .findings()
          .add(
              Part.OWNER,
              entry.example,
              "The limits of a buyer or an identity are off by " + difference + ".");
    }
  }
}
