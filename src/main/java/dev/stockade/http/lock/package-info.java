/** The routes of locks. */
@NullMarked
package dev.stockade.http.lock;

import org.jspecify.annotations.NullMarked;
