/** Gatling simulations. Each creates a sale, loads it, and checks its counts and audit. */
@NullMarked
package dev.stockade.bench.gatling;

import org.jspecify.annotations.NullMarked;
