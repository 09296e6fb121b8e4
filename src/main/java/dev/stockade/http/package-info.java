/**
 * The HTTP API: it checks who asks and what, sends a command over the bus, and words the answer.
 */
@NullMarked
package dev.stockade.http;

import org.jspecify.annotations.NullMarked;
