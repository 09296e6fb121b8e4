/**
 * Carries commands over the event bus, by reference, from HTTP verticles to inventory verticles.
 */
@NullMarked
package dev.stockade.bus;

import org.jspecify.annotations.NullMarked;
