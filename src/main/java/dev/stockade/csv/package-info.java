/** Spreadsheets: stock files in, purchases out. It knows the domain, and nothing of HTTP. */
@NullMarked
package dev.stockade.csv;

import org.jspecify.annotations.NullMarked;
