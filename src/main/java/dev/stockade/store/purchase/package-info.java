/** Buying, acting on purchases, and finding them. */
@NullMarked
package dev.stockade.store.purchase;

import org.jspecify.annotations.NullMarked;
