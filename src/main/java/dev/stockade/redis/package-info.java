/**
 * Gets script calls to the right Redis master, safely, through failures. It knows nothing of sales.
 */
@NullMarked
package dev.stockade.redis;

import org.jspecify.annotations.NullMarked;
