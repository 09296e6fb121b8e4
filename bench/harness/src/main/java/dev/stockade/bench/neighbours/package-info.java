/** Callers that are heavy, slow or rude, beside a sale that must go on selling. */
@NullMarked
package dev.stockade.bench.neighbours;

import org.jspecify.annotations.NullMarked;
