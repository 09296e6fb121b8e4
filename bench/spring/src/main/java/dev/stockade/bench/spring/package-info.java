/** The classic ways to guard stock, one class and one route each. See docs/why-not-a-lock.md. */
@NullMarked
package dev.stockade.bench.spring;

import org.jspecify.annotations.NullMarked;
