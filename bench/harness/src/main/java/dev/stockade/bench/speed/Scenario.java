package dev.stockade.bench.speed;

import java.util.Locale;
import java.util.function.Function;

/** The scenarios, in the order of docs/performance.md, which gives the method of each. */
enum Scenario {
  SELLING(Selling::run),
  SOLD_OUT(Rates::soldOut),
  DURABLE(Rates::durable),
  LONE_CLIENT(LoneClient::run),
  LARGE_SALES(LargeSales::run),
  CONNECTIONS(Connections::run),
  CHECKOUTS(Rates::checkouts),
  UPKEEP(Upkeep::run),
  COLD_START(ColdStart::run),
  INSTANCES(Instances::run),
  SINK(SinkDrain::run),
  LOCKS(LockHandoffs::run);

  @SuppressWarnings("ImmutableEnumChecker") // References to static methods have no state.
  final Function<Stage, Result> measure;

  Scenario(Function<Stage, Result> measure) {
    this.measure = measure;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
