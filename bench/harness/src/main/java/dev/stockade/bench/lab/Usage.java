package dev.stockade.bench.lab;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a JVM uses of the machine. Resident memory and files are known only on Linux. */
public record Usage(Child jvm) {
  /** User and system time of all its threads. */
  public double cpuSeconds() {
    return jvm.handle().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
  }

  /** How long its compilers have worked. */
  public double compilingSeconds() {
    String counters = jcmd("PerfCounter.print");
    return counter(counters, "java.ci.totalTime") / counter(counters, "sun.os.hrt.frequency");
  }

  private static double counter(String counters, String name) {
    return counters
        .lines()
        .filter(line -> line.startsWith(name + "="))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length() + 1)))
        .findFirst()
        .orElseThrow();
  }

  /** Stops the JVM for a full collection, and adds up the objects that are left. */
  public double liveHeapMebibytes() {
    String histogram = jcmd("GC.class_histogram");
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1024.0 / 1024;
  }

  public double residentMebibytes() {
    return statusMebibytes("VmRSS:");
  }

  public double peakResidentMebibytes() {
    return statusMebibytes("VmHWM:");
  }

  public long openFiles() {
    return Unchecked.get(
        () -> {
          try (Stream<Path> files = Files.list(proc("fd"))) {
            return files.count();
          }
        });
  }

  /** Sends it a diagnostic command. */
  public String jcmd(String command) {
    return Child.run(Jvm.tool("jcmd"), Long.toString(jvm.handle().pid()), command);
  }

  private double statusMebibytes(String label) {
    return Unchecked.get(() -> Files.readAllLines(proc("status"))).stream()
        .filter(line -> line.startsWith(label))
        .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
        .findFirst()
        .orElseThrow();
  }

  private Path proc(String name) {
    return Path.of("/proc", Long.toString(jvm.handle().pid()), name);
  }
}
