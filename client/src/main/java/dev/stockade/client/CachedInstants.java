package dev.stockade.client;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.datatype.jsr310.deser.InstantDeserializer;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Reads times, and remembers the latest few. Parsing them is most of the cost of reading a
 * purchase, and the purchases of one batch mostly have the same ones.
 */
final class CachedInstants extends JsonDeserializer<Instant> {
  private record Parsed(String text, Instant instant) {}

  private final AtomicReferenceArray<@Nullable Parsed> recent = new AtomicReferenceArray<>(256);

  @Override
  public Instant deserialize(JsonParser parser, DeserializationContext context) throws IOException {
    String text = parser.getText();
    int index = Math.floorMod(text.hashCode(), recent.length());
    Parsed parsed = recent.get(index);
    if (parsed == null || !parsed.text.equals(text)) {
      parsed = new Parsed(text, InstantDeserializer.INSTANT.deserialize(parser, context));
      recent.set(index, parsed);
    }
    return parsed.instant;
  }
}
