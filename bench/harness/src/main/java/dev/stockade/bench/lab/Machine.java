package dev.stockade.bench.lab;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Says how and where figures were measured. */
public final class Machine {
  private Machine() {}

  public static String caption(String command) {
    return "`" + command + "`: " + describe();
  }

  public static String describe() {
    return String.format(
        Locale.ROOT,
        "%s %s, %d cores, Java %s, %s.\n",
        System.getProperty("os.name"),
        processor(),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("java.version"),
        RedisServer.version());
  }

  public static void warnIfBusy() {
    double load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
    if (load > Runtime.getRuntime().availableProcessors()) {
      System.err.printf(
          Locale.ROOT,
          "The load average is %.1f. Figures from a busy machine mean little.%n",
          load);
    }
  }

  private static String processor() {
    Path info = Path.of("/proc/cpuinfo");
    List<String> lines =
        Files.exists(info) ? Unchecked.get(() -> Files.readAllLines(info)) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> "on " + line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(System.getProperty("os.arch"));
  }
}
