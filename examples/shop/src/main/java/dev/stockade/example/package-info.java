/** An example shop. Start at {@link dev.stockade.example.Shop}. */
@NullMarked
package dev.stockade.example;

import org.jspecify.annotations.NullMarked;
