/** The domain: sales, purchases, refusals and the commands on them. It depends on the JDK alone. */
@NullMarked
package dev.stockade.inventory;

import org.jspecify.annotations.NullMarked;
