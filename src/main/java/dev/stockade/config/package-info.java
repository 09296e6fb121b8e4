/** Flags and their environment variables, checked and turned into typed settings. */
@NullMarked
package dev.stockade.config;

import org.jspecify.annotations.NullMarked;
