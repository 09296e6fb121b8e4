/**
 * The deep audit. It works out what Redis should hold by itself, and shares only codecs with the
 * engine.
 */
@NullMarked
package dev.stockade.audit;

import org.jspecify.annotations.NullMarked;
