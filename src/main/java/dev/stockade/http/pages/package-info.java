/** The console and the API's description. */
@NullMarked
package dev.stockade.http.pages;

import org.jspecify.annotations.NullMarked;
