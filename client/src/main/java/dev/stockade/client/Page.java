package dev.stockade.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a listing.
 *
 * @param next the cursor of the next page, or null on the last
 * @param unreadable the sales of this page that a newer service has written, and that it leaves out
 */
public record Page<T>(List<T> items, @Nullable String next, List<String> unreadable) {
  static <T> Page<T> read(JsonNode json, String field, Class<T> type) {
    return new Page<>(
        Json.list(json.path(field), type),
        Json.optional(json.path("next"), String.class).orElse(null),
        Json.list(json.path("unreadable"), String.class));
  }
}
