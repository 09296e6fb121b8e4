package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import java.util.List;

/** The waiting page's requests for a status, with the whole crowd in the queue. */
final class Polls {
  private static final int FLOOD = 10 * BigDrop.ADMITTED;

  private Polls() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    BigDrop big = stage.field().bigDrop();
    settings.warmUp().run(big.contender(), () -> rate(big, settings.seconds));
    return new Rows(settings)
        .add("rate", settings.rounds, each -> rate(big, settings.seconds))
        .add(
            "flood",
            settings.fewerRounds(),
            each ->
                Flood.confirmsDuring(
                    each, settings, seconds -> big.poll(FLOOD, seconds).allowOnly(200, 503)))
        .measure(big.contender());
  }

  private static List<Figure> rate(BigDrop big, int seconds) {
    Answers polls = big.poll(Settings.CONNECTIONS, seconds).expectOnly(200);
    return List.of(new Figure("Polls answered/s", 0, polls.perSecond(200)));
  }
}
