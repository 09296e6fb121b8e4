/** What is wrong with a Redis server, in words that say what to do about it. */
@NullMarked
package dev.stockade.redis.fitness;

import org.jspecify.annotations.NullMarked;
