/** Sockets, and the limits on connections. Only this package uses Vert.x's internal classes. */
@NullMarked
package dev.stockade.http.socket;

import org.jspecify.annotations.NullMarked;
