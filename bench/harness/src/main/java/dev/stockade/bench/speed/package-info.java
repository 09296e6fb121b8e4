/** The benchmark's scenarios and their targets. */
@NullMarked
package dev.stockade.bench.speed;

import org.jspecify.annotations.NullMarked;
