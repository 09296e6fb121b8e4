/**
 * Starts processes and real servers. The service's tests, the client's tests and the benchmark each
 * compile this folder, so that none of them has to be built before another.
 */
@NullMarked
package dev.stockade.testkit;

import org.jspecify.annotations.NullMarked;
