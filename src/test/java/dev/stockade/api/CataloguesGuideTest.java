package dev.stockade.api;

import dev.stockade.testkit.Instance;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CataloguesGuideTest {
  @Test
  void everyExampleGetsTheAnswerThatItShows() throws IOException {
    new GuideExamples().run("catalogues.md", Instance::shared);
  }
}
