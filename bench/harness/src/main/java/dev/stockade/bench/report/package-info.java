/** Tables and charts, for the terminal and the docs. */
@NullMarked
package dev.stockade.bench.report;

import org.jspecify.annotations.NullMarked;
