/** The operating system's programs. It needs only the JDK, since the test kit compiles it too. */
@NullMarked
package dev.stockade.os;

import org.jspecify.annotations.NullMarked;
