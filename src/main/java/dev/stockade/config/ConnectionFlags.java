package dev.stockade.config;

import static java.util.Objects.requireNonNullElse;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags that bound connections. By default the ports share out the process's file limit and
 * heap, so that a flood on one leaves enough for the others and for Redis.
 */
final class ConnectionFlags {
  private static final int MOST = 10_000_000;
  private static final int MOST_FOR_MANAGEMENT = 1_000;
  private static final int FEWEST_FOR_THE_PUBLIC = 1_000;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      description =
          "Past it, the oldest idle or unfinished connection is closed. Default: 80%% of the file limit; 40%% with --public-port.")
  private @Nullable Integer maxConnections;

  @Option(
      names = "--max-public-connections",
      paramLabel = "N",
      description =
          "The same for --public-port. Default: 40%% of the file limit, up to 80%% of --max-in-flight.")
  private @Nullable Integer maxPublicConnections;

  @Option(
      names = "--head-timeout-seconds",
      paramLabel = "N",
      description = "Closes a connection whose request line and headers take longer. Default: 10.")
  private int headTimeoutSeconds = 10;

  ConnectionLimits.ByPort limits(boolean hasPublicPort, int maxInFlight, int eventLoops) {
    int files = fileLimit();
    long heap = Runtime.getRuntime().maxMemory();
    Duration headTimeout =
        Duration.ofSeconds(
            BadSetting.requireRange("--head-timeout-seconds", headTimeoutSeconds, 1, 86_400));
    int main =
        BadSetting.requireRange(
            "--max-connections",
            requireNonNullElse(maxConnections, files / 5 * (hasPublicPort ? 2 : 4)),
            eventLoops,
            MOST);
    // A request whose body trickles in holds an admission slot. With fewer connections than slots,
    // such requests cannot take them all.
    int fewerThanSlots = Math.max(FEWEST_FOR_THE_PUBLIC, maxInFlight / 5 * 4);
    int ofPublic =
        BadSetting.requireRange(
            "--max-public-connections",
            requireNonNullElse(maxPublicConnections, Math.min(files / 5 * 2, fewerThanSlots)),
            eventLoops,
            MOST);
    int management = Math.max(eventLoops, Math.min(files / 20, MOST_FOR_MANAGEMENT));
    // Connections go to the event loops in turn, so each loop keeps to an equal share.
    return new ConnectionLimits.ByPort(
        new ConnectionLimits(main / eventLoops, heap / 4 / eventLoops, headTimeout, false),
        new ConnectionLimits(management / eventLoops, heap / 32 / eventLoops, headTimeout, false),
        new ConnectionLimits(ofPublic / eventLoops, heap / 8 / eventLoops, headTimeout, true));
  }

  private static int fileLimit() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? (int) Math.min(unix.getMaxFileDescriptorCount(), MOST)
        : MOST;
  }
}
