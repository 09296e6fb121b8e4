package dev.stockade.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a listing.
 *
 * @param next the cursor of the next page, or null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {
  static <T> Page<T> read(JsonNode json, String field, Class<T> type) {
    return new Page<>(
        Json.list(json.path(field), type),
        Json.optional(json.path("next"), String.class).orElse(null));
  }
}
