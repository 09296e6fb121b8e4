package dev.stockade.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stockade.inventory.Audit;
import dev.stockade.store.format.StoredRecord;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the checks of one audit share. */
record Scope(SaleReader reader, Replay replay, PurchaseTable table, DamageReport findings) {
  static final int ID_LENGTH = 16;

  /** The ids that follow one another in a stored value. */
  static List<String> idsIn(byte[] bytes, int from) {
    List<String> ids = new ArrayList<>((bytes.length - from) / ID_LENGTH);
    for (int at = from; at + ID_LENGTH <= bytes.length; at += ID_LENGTH) {
      ids.add(new String(bytes, at, ID_LENGTH, ISO_8859_1));
    }
    return ids;
  }

  /**
   * Reads the record that each subject names, and has the replay catch up before it passes it on.
   * The record is null if it is missing or cannot be read.
   */
  <T> Future<Void> withRecords(
      Deque<T> subjects, Function<T, String> id, BiConsumer<T, @Nullable StoredRecord> visitor) {
    return reader.fetch(
        SaleReader.RECORDS,
        subjects,
        id.andThen(text -> text.getBytes(ISO_8859_1)),
        replay::catchUp,
        (subject, value) ->
            visitor.accept(subject, reader.decode(id.apply(subject), value.toBytes())));
  }

  /** Reports damage that was seen within the window, unless its purchase has changed meanwhile. */
  void reportIfUnchanged(Audit.Part part, String id, String detail) {
    if (!replay.hasChanged(id)) {
      findings.add(part, id, detail);
    }
  }
}
