package dev.stockade.client;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** JSON as the contract has it: what a later service adds is ignored. */
final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new SimpleModule().addDeserializer(Instant.class, new CachedInstants()))
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .build();

  private Json() {}

  static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** The missing node for what is not JSON, such as a proxy's error page. */
  static JsonNode parse(byte[] body) {
    try {
      return MAPPER.readTree(body);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  static <T> T read(JsonNode json, Class<T> type) {
    try {
      return MAPPER.treeToValue(json, type);
    } catch (IOException e) {
      throw new IllegalArgumentException("The answer is not a " + type.getSimpleName(), e);
    }
  }

  static <T> Optional<T> optional(JsonNode json, Class<T> type) {
    return json.isMissingNode() || json.isNull() ? Optional.empty() : Optional.of(read(json, type));
  }

  static <T> List<T> list(JsonNode array, Class<T> type) {
    List<T> values = new ArrayList<>();
    array.forEach(element -> values.add(read(element, type)));
    return List.copyOf(values);
  }

  /** Appends a line for this SKU to a request's items. */
  static ObjectNode addItem(ObjectNode request, String sku) {
    return request.withArray("items").addObject().put("sku", sku);
  }

  /** Appends a line to a request's last cart: its latest alternative, or else its items. */
  static void addToLastCart(ObjectNode request, String sku, int quantity) {
    JsonNode alternatives = request.path("alternatives");
    ArrayNode cart =
        alternatives.isEmpty()
            ? request.withArray("items")
            : (ArrayNode) alternatives.get(alternatives.size() - 1);
    cart.addObject().put("sku", sku).put("quantity", quantity);
  }

  /** The item that was last added to a request. */
  static ObjectNode lastItem(ObjectNode request) {
    JsonNode items = request.path("items");
    if (items.isEmpty()) {
      throw new IllegalStateException("Add an item before you describe it");
    }
    return (ObjectNode) items.get(items.size() - 1);
  }

  /** Makes the item that was last added to a request use another. */
  static void addUse(ObjectNode request, String sku, int quantity) {
    lastItem(request).withArray("uses").addObject().put("sku", sku).put("quantity", quantity);
  }

  static @Nullable String time(@Nullable Instant time) {
    return time == null ? null : time.toString();
  }

  /** Refuses to round: half a second would become a hold of zero, which confirms at once. */
  static long wholeSeconds(Duration duration) {
    if (!duration.equals(Duration.ofSeconds(duration.toSeconds()))) {
      throw new IllegalArgumentException("Stockade counts this in whole seconds, not " + duration);
    }
    return duration.toSeconds();
  }
}
