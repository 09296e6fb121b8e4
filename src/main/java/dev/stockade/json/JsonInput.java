package dev.stockade.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a body strictly, into the values that {@link Fields} understands. */
public final class JsonInput {
  private static final JsonFactory JSON = new JsonFactory();
  private static final int MOST_DEPTH = 8;
  // The largest valid body is a sale whose items each have all their fields and use the most
  // others, with three values for each. The cap keeps 4 MiB of tiny values from filling the heap.
  private static final int MOST_VALUES = Limits.SALE_ITEMS * (10 + 3 * Limits.USED_ITEMS);

  /** Reads a body's outermost object, whose opening brace is the parser's current token. */
  interface ObjectReader<T> {
    T read(JsonParser parser) throws IOException;
  }

  private final JsonParser parser;
  private int values;

  JsonInput(JsonParser parser) {
    this.parser = parser;
  }

  public static Fields read(Buffer body) {
    return read(body, parser -> new JsonInput(parser).object());
  }

  static <T> T read(Buffer body, ObjectReader<T> reader) {
    try (JsonParser parser = JSON.createParser(body.getBytes())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw notAnObject();
      }
      T value = reader.read(parser);
      if (parser.nextToken() != null) {
        throw new InvalidInputException("The body", "must end after its JSON object");
      }
      return value;
    } catch (IOException e) {
      // The parser's own message would quote the body, which may hold a token.
      JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
      throw new InvalidInputException(
          "The body",
          "is not valid JSON in UTF-8"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    }
  }

  static InvalidInputException notAnObject() {
    return new InvalidInputException("The body", "must be a JSON object");
  }

  static InvalidInputException repeated(String name) {
    return new InvalidInputException(Fields.shortened(name), "is repeated");
  }

  /** Reads the object that begins at the current token. */
  Fields object() throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw notAnObject();
    }
    return new Fields("", members(1));
  }

  private Map<String, Object> members(int depth) throws IOException {
    Map<String, Object> members = new HashMap<>(8);
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (members.put(name, value(parser.nextToken(), depth)) != null) {
        throw repeated(name);
      }
    }
    return members;
  }

  private List<Object> elements(int depth) throws IOException {
    List<Object> elements = new ArrayList<>(1);
    for (JsonToken token = parser.nextToken();
        token != JsonToken.END_ARRAY;
        token = parser.nextToken()) {
      elements.add(value(token, depth));
    }
    return elements;
  }

  Object value(JsonToken token, int depth) throws IOException {
    if (++values > MOST_VALUES) {
      throw new TooLargeException(
          "The body has more values than any request needs; a sale has at most "
              + Limits.SALE_ITEMS
              + " items.");
    }
    if (depth > MOST_DEPTH) {
      throw new InvalidInputException("The body", "is nested too deeply");
    }
    return switch (token) {
      case START_OBJECT -> members(depth + 1);
      case START_ARRAY -> elements(depth + 1);
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT -> new Fields.Digits(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> token == JsonToken.VALUE_TRUE;
      case VALUE_NULL -> Fields.Other.NULL;
      default -> new Fields.Decimal(parser.getText());
    };
  }
}
