package dev.stockade.bench.speed;

import java.util.Locale;
import java.util.function.Function;

/** The scenarios, in the order of docs/performance.md, which gives the method of each. */
enum Scenario {
  RELEASED(AgainstRelease::purchases),
  SELLING(Selling::run),
  FIXED_RATE(AgainstRelease::fixedRate),
  SOLD_OUT(Rates::soldOut),
  DURABLE(Rates::durable),
  LONE_CLIENT(Rates::loneClient),
  CHECKOUTS(Rates::checkouts),
  CATALOGUE(Rates::catalogue),
  JOINS(Rates::joins),
  OPENING(Turns::opening),
  SEARCH(Search::run),
  POLLS(Polls::rate),
  POLL_FLOOD(Polls::flood),
  WEBHOOKS(Webhooks::run),
  TURNS(Turns::cost),
  NEIGHBOURS(BesideNeighbours::run),
  LARGE_SALES(LargeSales::run),
  READING(AgainstRelease::reading),
  CONNECTIONS(Connections::run),
  EXPIRY(Upkeep::expiry),
  IDLE(Upkeep::idle),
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
