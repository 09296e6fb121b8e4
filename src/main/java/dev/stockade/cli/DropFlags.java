package dev.stockade.cli;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.config.BadSetting;
import dev.stockade.rush.Drop;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that make a rush's crowd stay for a whole drop. */
final class DropFlags {
  /** Each of them is in memory from first to last. */
  private static final int MOST_BUYERS = 1_000_000;

  @Option(
      names = "--bots",
      paramLabel = "PERCENT",
      description = "The share of buyers who come first and ask 20 times as often. Default: 0.")
  private @Nullable Integer bots;

  @Option(
      names = "--pay",
      paramLabel = "PERCENT",
      description = "The share of holds that are confirmed; the rest are cancelled. Default: 80.")
  private @Nullable Integer pay;

  @Option(
      names = "--stay-seconds",
      paramLabel = "SECONDS",
      description = "How long a buyer waits for a hold before giving up. Default: 120.")
  private @Nullable Integer staySeconds;

  @Option(
      names = "--open",
      description = "Opens a paused or scheduled sale once the whole crowd has come.")
  private boolean open;

  /** Null when each buyer just asks once. */
  Drop.@Nullable Habits habits(boolean saleHasQueue, int buyers) {
    if (!saleHasQueue && bots == null && pay == null && staySeconds == null && !open) {
      return null;
    }
    BadSetting.requireRange("--buyers", buyers, 1, MOST_BUYERS);
    int stay =
        BadSetting.requireRange("--stay-seconds", requireNonNullElse(staySeconds, 120), 0, 86_400);
    return new Drop.Habits(
        saleHasQueue,
        BadSetting.requireRange("--bots", requireNonNullElse(bots, 0), 0, 100),
        BadSetting.requireRange("--pay", requireNonNullElse(pay, 80), 0, 100),
        Duration.ofSeconds(stay),
        open);
  }
}
