package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class CachedInstantsTest {
  @Test
  void readsEachOfMoreTimesThanItRemembers() {
    for (int i = 0; i < 2_000; i++) {
      Instant time = Instant.parse("2027-01-01T10:00:00Z").plusMillis(i / 2);
      assertThat(Json.read(TextNode.valueOf(time.toString()), Instant.class)).isEqualTo(time);
    }
  }
}
