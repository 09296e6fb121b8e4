/** Copies every sale's feed into PostgreSQL, in a process of its own, and audits that copy. */
@NullMarked
package dev.stockade.sink;

import org.jspecify.annotations.NullMarked;
