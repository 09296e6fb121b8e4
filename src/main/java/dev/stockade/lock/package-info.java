/** Named locks with fences, on the service's Redis or on a quorum of independent ones. */
@NullMarked
package dev.stockade.lock;

import org.jspecify.annotations.NullMarked;
