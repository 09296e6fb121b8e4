/** The routes of purchases. */
@NullMarked
package dev.stockade.http.purchase;

import org.jspecify.annotations.NullMarked;
