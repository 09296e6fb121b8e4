package dev.stockade.bench.speed;

import java.util.Locale;
import java.util.function.Function;

/** The scenarios, in the order in which they run. docs/performance.md gives the method of each. */
enum Scenario {
  DURABLE(Selling::durable),
  SELLING(Selling::withoutPersistence),
  JAVA_CLIENT(JavaClient::run),
  NODE_CLIENT(NodeClient::run),
  LATENCY(Latency::run),
  REDIS_COST(RedisCost::run),
  CONNECTIONS(Connections::run),
  COLD_START(ColdStart::run),
  OPENING(Opening::run),
  POLLS(Polls::run),
  PUBLIC_JOINS(PublicJoins::run),
  SEARCH(Search::run),
  MANY_SALES(ManySales::run),
  INDEX_COST(IndexCost::run),
  HARD_QUEUES(HardQueues::run),
  ALTERNATIVES(Alternatives::run),
  EXPIRY(Expiry::run),
  READING(Reading::run),
  SINK(SinkDrain::run),
  WEBHOOKS(Webhooks::run),
  QUEUE_END(QueueEnd::run),
  MIGRATION(Migration::run);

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
