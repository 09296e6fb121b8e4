/** The Java client. Start at {@link dev.stockade.client.Stockade}. */
@NullMarked
package dev.stockade.client;

import org.jspecify.annotations.NullMarked;
