/** The routes of a sale's events and its audit. */
@NullMarked
package dev.stockade.http.feed;

import org.jspecify.annotations.NullMarked;
