/** Reading a sale's events: in pages, from a bookmark, or all of them in search of some. */
@NullMarked
package dev.stockade.store.feed;

import org.jspecify.annotations.NullMarked;
