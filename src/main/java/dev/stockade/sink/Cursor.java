package dev.stockade.sink;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Rows in the order of their {@code seq}, fetched some at a time. */
final class Cursor {
  /** Answers the next rows, or none at the end. */
  interface Source {
    List<JsonObject> fetch() throws IOException;
  }

  private final Source source;
  private final Queue<JsonObject> fetched = new ArrayDeque<>();
  private boolean exhausted;

  Cursor(Source source) {
    this.source = source;
  }

  /** The next row, unless it comes after this seq. */
  @Nullable JsonObject nextUpTo(long seq) throws IOException {
    if (fetched.isEmpty() && !exhausted) {
      exhausted = !fetched.addAll(source.fetch());
    }
    JsonObject next = fetched.peek();
    return next != null && next.getLong("seq") <= seq ? fetched.remove() : null;
  }
}
