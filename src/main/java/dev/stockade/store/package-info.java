/** Turns commands into script calls: key names, batches, the stored format and the feed. */
@NullMarked
package dev.stockade.store;

import org.jspecify.annotations.NullMarked;
