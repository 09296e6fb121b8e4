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
  // Room for the largest valid body, while 4 MiB of tiny values cannot fill the heap.
  private static final int MOST_VALUES = 10 * Limits.SALE_ITEMS;

  private final JsonParser parser;
  private int values;

  private JsonInput(JsonParser parser) {
    this.parser = parser;
  }

  public static Fields read(Buffer body) {
    try (JsonParser parser = JSON.createParser(body.getBytes())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new InvalidInputException("The body", "must be a JSON object");
      }
      Map<String, Object> members = new JsonInput(parser).members(1);
      if (parser.nextToken() != null) {
        throw new InvalidInputException("The body", "must end after its JSON object");
      }
      return new Fields("", members);
    } catch (IOException e) {
      // The parser's own message would quote the body, which may hold a token.
      JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
      throw new InvalidInputException(
          "The body",
          "is not valid JSON in UTF-8"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    }
  }

  private Map<String, Object> members(int depth) throws IOException {
    Map<String, Object> members = new HashMap<>(8);
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (members.put(name, value(parser.nextToken(), depth)) != null) {
        throw new InvalidInputException(Fields.shortened(name), "is repeated");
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

  private Object value(JsonToken token, int depth) throws IOException {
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
