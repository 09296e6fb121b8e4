/** One connection to one server: dialling it, timing it out and dialling it again. */
@NullMarked
package dev.stockade.redis.connection;

import org.jspecify.annotations.NullMarked;
