/**
 * Follows every sale's feed from a kept position. Where events go, and where that position is kept,
 * is a {@link dev.stockade.follow.Destination}'s business.
 */
@NullMarked
package dev.stockade.follow;

import org.jspecify.annotations.NullMarked;
