/** The stored format: one codec for each value, matching lua/lib/format. */
@NullMarked
package dev.stockade.store.format;

import org.jspecify.annotations.NullMarked;
