/** Simulated crowds, which use a sale through its public API. */
@NullMarked
package dev.stockade.rush;

import org.jspecify.annotations.NullMarked;
