/**
 * Checks a sale's public feed against the queue's rule. It shares nothing with the code that gives
 * out turns, so that it can catch that code's mistakes.
 */
@NullMarked
package dev.stockade.fairness;

import org.jspecify.annotations.NullMarked;
