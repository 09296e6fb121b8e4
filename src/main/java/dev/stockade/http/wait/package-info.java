/** What the public sees: the waiting page, and the status behind it. */
@NullMarked
package dev.stockade.http.wait;

import org.jspecify.annotations.NullMarked;
