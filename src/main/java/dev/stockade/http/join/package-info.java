/** The routes through which a browser joins a queue without the shop's backend. */
@NullMarked
package dev.stockade.http.join;

import org.jspecify.annotations.NullMarked;
