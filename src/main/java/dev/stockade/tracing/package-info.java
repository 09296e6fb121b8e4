/** Where each request's time went: as OpenTelemetry spans, and as a log line for a slow one. */
@NullMarked
package dev.stockade.tracing;

import org.jspecify.annotations.NullMarked;
