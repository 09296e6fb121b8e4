/** Takes a sale from format 1 or 2 to format 3. Nothing else knows the old formats. */
@NullMarked
package dev.stockade.store.migration;

import org.jspecify.annotations.NullMarked;
