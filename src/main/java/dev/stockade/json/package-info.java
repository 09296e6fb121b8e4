/** Reading and writing JSON as the contract has it. */
@NullMarked
package dev.stockade.json;

import org.jspecify.annotations.NullMarked;
