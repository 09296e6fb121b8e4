package dev.stockade.model;

import java.util.concurrent.ThreadLocalRandom;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Chooses a property's seed, and prints how to repeat the run. {@code -Dmodel.histories=N} is the
 * long form, with a fresh seed each time; {@code -Dmodel.seed=N} names the seed.
 */
final class Seeding implements AroundPropertyHook {
  private static final long USUAL_SEED = 1;
  private static final int ENOUGH_FOR_ANY_SEED = 400;
  private static final Long SEED = Long.getLong("model.seed");
  private static final Integer HISTORIES = Integer.getInteger("model.histories");

  /** A short run with a seed of somebody's choice may well miss a rare case. */
  static boolean mustReachEverything() {
    return HISTORIES == null ? SEED == null : HISTORIES >= ENOUGH_FOR_ANY_SEED;
  }

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) {
    long unnamed = HISTORIES == null ? USUAL_SEED : ThreadLocalRandom.current().nextLong();
    long seed = SEED == null ? unnamed : SEED;
    int histories = HISTORIES == null ? context.attributes().tries().orElseThrow() : HISTORIES;
    context.attributes().setSeed(Long.toString(seed));
    context.attributes().setTries(histories);
    System.out.printf(
        "./dev test -Dtest=ModelTest#%s -Dmodel.seed=%d -Dmodel.histories=%d%n",
        context.targetMethod().getName(), seed, histories);
    return property.execute();
  }
}
