/** How long a request may take, and the two ways in which it can fail to get an answer. */
@NullMarked
package dev.stockade.fault;

import org.jspecify.annotations.NullMarked;
