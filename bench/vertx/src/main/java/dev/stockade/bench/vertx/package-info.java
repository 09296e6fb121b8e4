/** What a team would write with Vert.x in Stockade's place. */
@NullMarked
package dev.stockade.bench.vertx;

import org.jspecify.annotations.NullMarked;
