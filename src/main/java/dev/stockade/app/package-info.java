/** The entry point: flags, wiring by hand, and the order of starting and stopping. */
@NullMarked
package dev.stockade.app;

import org.jspecify.annotations.NullMarked;
