package dev.stockade.api;

import dev.stockade.testkit.Instance;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CheckoutGuideTest {
  @Test
  void everyExampleGetsTheAnswerThatItShows() throws IOException {
    new GuideExamples().run("checkout.md", Instance::shared);
  }
}
