/** What Vert.x's public API cannot do with a socket. */
@NullMarked
package dev.stockade.http.socket;

import org.jspecify.annotations.NullMarked;
