/** What the waiting page asks of a queue. */
@NullMarked
package dev.stockade.store.queue;

import org.jspecify.annotations.NullMarked;
