/** Who is asking, and what they may do. */
@NullMarked
package dev.stockade.auth;

import org.jspecify.annotations.NullMarked;
