/** The routes of sales and their stock. */
@NullMarked
package dev.stockade.http.sale;

import org.jspecify.annotations.NullMarked;
