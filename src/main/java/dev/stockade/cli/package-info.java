/** The subcommands, and the flags that they share with the service. */
@NullMarked
package dev.stockade.cli;

import org.jspecify.annotations.NullMarked;
