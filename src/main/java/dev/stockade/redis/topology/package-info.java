/**
 * Which server is the master of a key and which could replace it, as Sentinels or cluster nodes
 * report it.
 */
@NullMarked
package dev.stockade.redis.topology;

import org.jspecify.annotations.NullMarked;
