/** What every part of the store needs to call a sale's scripts and read their refusals. */
@NullMarked
package dev.stockade.store;

import org.jspecify.annotations.NullMarked;
