package dev.stockade.api;

import dev.stockade.testkit.Instance;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RaffleGuideTest {
  @Test
  void everyExampleGetsTheAnswerThatItShowsAndBothSalesAreFair() throws IOException {
    new GuideExamples().run("raffle.md", Instance::shared);

    Sales.assertFair(Instance.shared(0).sale("raffle").events());
    Sales.assertFair(Instance.shared(0).sale("world-tour").events());
  }
}
