package dev.stockade.config;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import dev.stockade.fault.OutOfMemory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

/** Sees every error that a library logs and then swallows, before the line itself needs memory. */
final class OutOfMemoryFilter extends TurboFilter {
  @Override
  public FilterReply decide(
      @Nullable Marker marker,
      Logger logger,
      Level level,
      @Nullable String format,
      @Nullable Object @Nullable [] arguments,
      @Nullable Throwable failure) {
    OutOfMemory.exitIfItCaused(failure);
    if (arguments != null) {
      for (Object argument : arguments) {
        if (argument instanceof Throwable thrown) {
          OutOfMemory.exitIfItCaused(thrown);
        }
      }
    }
    return FilterReply.NEUTRAL;
  }
}
