package dev.stockade.cli;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.config.BadSetting;
import dev.stockade.inventory.Limits;
import dev.stockade.rush.Drop;
import dev.stockade.rush.Raffle;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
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

  @Option(
      names = "--fans",
      paramLabel = "PERCENT",
      description = "The share of buyers who join the queue with more lots. Default: 0.")
  private int fans;

  @Option(
      names = "--fan-weight",
      paramLabel = "LOTS",
      description = "How many lots a fan has. Default: 3.")
  private int fanWeight = 3;

  @Option(
      names = "--alternatives",
      paramLabel = "N",
      description = "How many of the sale's next items each buyer would also take. Default: 0.")
  private int alternatives;

  @Option(
      names = "--end-queue",
      description = "Ends the queue for good once all who still wait are sold out.")
  private boolean endQueue;

  /** Null when each buyer just asks once. */
  Drop.@Nullable Habits habits(JsonObject sale, List<String> skus, int buyers) {
    boolean saleHasQueue = sale.getJsonObject("queue") != null;
    if (!saleHasQueue && (fans != 0 || alternatives != 0 || endQueue)) {
      throw new BadSetting("--fans, --alternatives or --end-queue", "needs a sale with a queue");
    }
    if (!saleHasQueue && bots == null && pay == null && staySeconds == null && !open) {
      return null;
    }
    BadSetting.requireRange("--buyers", buyers, 1, MOST_BUYERS);
    int stay =
        BadSetting.requireRange("--stay-seconds", requireNonNullElse(staySeconds, 120), 0, 86_400);
    int botPercent = BadSetting.requireRange("--bots", requireNonNullElse(bots, 0), 0, 100);
    return new Drop.Habits(
        saleHasQueue,
        botPercent,
        BadSetting.requireRange("--pay", requireNonNullElse(pay, 80), 0, 100),
        Duration.ofSeconds(stay),
        open,
        raffle(sale, skus, botPercent, stay));
  }

  private Raffle raffle(JsonObject sale, List<String> skus, int botPercent, int stay) {
    Instant endsAt =
        sale.getJsonObject("queue") == null
            ? null
            : sale.getJsonObject("queue").getInstant("endsAt");
    boolean endsSoon = endsAt != null && endsAt.isBefore(sale.getInstant("now").plusSeconds(stay));
    int most = Math.min(Limits.ALTERNATIVES, skus.size() - 1);
    return new Raffle(
        BadSetting.requireRange("--fans", fans, 0, 100 - botPercent),
        BadSetting.requireRange("--fan-weight", fanWeight, 1, Limits.WEIGHT),
        Raffle.followers(skus, BadSetting.requireRange("--alternatives", alternatives, 0, most)),
        endQueue ? sale.getString("now") : null,
        endQueue || endsSoon);
  }
}
