/** Probes and metrics, for the service and for the programs that run beside it. */
@NullMarked
package dev.stockade.http.health;

import org.jspecify.annotations.NullMarked;
