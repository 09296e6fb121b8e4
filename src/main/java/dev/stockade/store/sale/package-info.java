/** Sales, their registry, and the sweeper that visits them. */
@NullMarked
package dev.stockade.store.sale;

import org.jspecify.annotations.NullMarked;
