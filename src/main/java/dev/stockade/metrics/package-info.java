/** What the service measures, as Prometheus reads it. */
@NullMarked
package dev.stockade.metrics;

import org.jspecify.annotations.NullMarked;
