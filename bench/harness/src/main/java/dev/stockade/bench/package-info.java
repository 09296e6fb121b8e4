/** The programs behind {@code ./dev bench} and {@code ./dev ladder}. */
@NullMarked
package dev.stockade.bench;

import org.jspecify.annotations.NullMarked;
