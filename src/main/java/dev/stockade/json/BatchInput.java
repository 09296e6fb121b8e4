package dev.stockade.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.stockade.inventory.InvalidInputException;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Splits a batch into its entries. A fault inside an entry, such as a repeated field, is kept for
 * that entry and spoils no other. Only broken JSON or a wrong envelope fails the whole batch.
 */
public final class BatchInput {
  private static final String REQUESTS = "requests";
  private static final String BODY = "body";
  // The parser's nesting depths.
  private static final int IN_LIST = 2;
  private static final int IN_ENTRY = 3;
  private static final Supplier<Fields> NO_BODY = failing(JsonInput.notAnObject());

  /**
   * One entry. Each supplier throws what is wrong with its part.
   *
   * @param fields its action, id and key
   */
  public record Entry(Supplier<Fields> fields, Supplier<Fields> body, boolean isBodyTooLarge) {}

  private final JsonParser parser;
  private final int mostEntries;
  private final int bodyLimit;

  private BatchInput(JsonParser parser, int mostEntries, int bodyLimit) {
    this.parser = parser;
    this.mostEntries = mostEntries;
    this.bodyLimit = bodyLimit;
  }

  /** {@code bodyLimit} is the most bytes in one entry's body. */
  public static List<Entry> read(Buffer batch, int mostEntries, int bodyLimit) {
    return JsonInput.read(
        batch, parser -> new BatchInput(parser, mostEntries, bodyLimit).envelope());
  }

  private List<Entry> envelope() throws IOException {
    List<Entry> entries = null;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (!name.equals(REQUESTS)) {
        throw new InvalidInputException(Fields.shortened(name), "is not known here; use requests");
      }
      if (entries != null) {
        throw JsonInput.repeated(name);
      }
      entries = entries();
    }
    if (entries == null) {
      throw new InvalidInputException(REQUESTS, "is required");
    }
    return entries;
  }

  private List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (parser.nextToken() == JsonToken.START_ARRAY) {
      while (entries.size() <= mostEntries && parser.nextToken() != JsonToken.END_ARRAY) {
        try {
          entries.add(entry());
        } catch (InvalidInputException | TooLargeException e) {
          skipOutTo(IN_LIST);
          entries.add(new Entry(failing(e), NO_BODY, false));
        }
      }
    }
    if (entries.isEmpty() || entries.size() > mostEntries) {
      throw new InvalidInputException(
          REQUESTS, "must be an array of 1 to " + mostEntries + " objects");
    }
    return entries;
  }

  private Entry entry() throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw new InvalidInputException("An entry", "must be an object");
    }
    JsonInput input = new JsonInput(parser);
    Map<String, Object> members = new HashMap<>(8);
    Supplier<Fields> body = NO_BODY;
    long bodyBytes = 0;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken first = parser.nextToken();
      Object value;
      if (name.equals(BODY)) {
        long start = parser.currentTokenLocation().getByteOffset();
        body = body(input);
        bodyBytes = parser.currentLocation().getByteOffset() - start;
        value = body;
      } else {
        value = input.value(first, 1);
      }
      if (members.put(name, value) != null) {
        throw JsonInput.repeated(name);
      }
    }
    Fields fields = new Fields("", members);
    return new Entry(() -> fields, body, bodyBytes > bodyLimit);
  }

  private Supplier<Fields> body(JsonInput input) throws IOException {
    try {
      Fields fields = input.object();
      return () -> fields;
    } catch (InvalidInputException | TooLargeException e) {
      skipOutTo(IN_ENTRY);
      return failing(e);
    }
  }

  private void skipOutTo(int depth) throws IOException {
    while (parser.getParsingContext().getNestingDepth() > depth) {
      parser.nextToken();
    }
  }

  private static Supplier<Fields> failing(RuntimeException fault) {
    return () -> {
      throw fault;
    };
  }
}
