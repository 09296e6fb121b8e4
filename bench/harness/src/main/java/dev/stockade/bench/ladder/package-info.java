/** Puts each design through crowds and faults, and counts what goes wrong. */
@NullMarked
package dev.stockade.bench.ladder;

import org.jspecify.annotations.NullMarked;
