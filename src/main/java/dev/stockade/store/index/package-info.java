/** The index behind searches, listings by text and histories, and the work that keeps it up. */
@NullMarked
package dev.stockade.store.index;

import org.jspecify.annotations.NullMarked;
