/** Holds back the reply to a write until the replicas have it. */
@NullMarked
package dev.stockade.redis.replication;

import org.jspecify.annotations.NullMarked;
