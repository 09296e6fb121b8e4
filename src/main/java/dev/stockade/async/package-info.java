/** Control flow for work that takes many asynchronous steps. */
@NullMarked
package dev.stockade.async;

import org.jspecify.annotations.NullMarked;
