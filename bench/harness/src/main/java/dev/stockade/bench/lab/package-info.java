/** Starts the servers and contenders, and puts load on them. */
@NullMarked
package dev.stockade.bench.lab;

import org.jspecify.annotations.NullMarked;
