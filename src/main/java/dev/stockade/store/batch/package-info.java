/** Group commit: many requests for one sale in one script call. */
@NullMarked
package dev.stockade.store.batch;

import org.jspecify.annotations.NullMarked;
