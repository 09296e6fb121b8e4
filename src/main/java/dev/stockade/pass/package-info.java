/** Passes: the JWTs with which a browser proves who its buyer is. Nothing here logs one. */
@NullMarked
package dev.stockade.pass;

import org.jspecify.annotations.NullMarked;
