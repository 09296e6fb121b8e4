/** Keeps one caller's requests from hurting the others': places, pacing, and unsent bytes. */
@NullMarked
package dev.stockade.http.load;

import org.jspecify.annotations.NullMarked;
