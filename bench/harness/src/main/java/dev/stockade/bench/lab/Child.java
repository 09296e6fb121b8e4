package dev.stockade.bench.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process that a lab started, with its output in a file. */
public record Child(Process process, Path log) {
  /** Runs a short command to its end, and returns what it printed. */
  public static String output(List<String> command) {
    return Unchecked.get(
        () -> {
          Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
          String output = process.inputReader().lines().collect(Collectors.joining("\n"));
          if (process.waitFor() != 0) {
            throw new IllegalStateException(command.get(0) + " failed: " + output);
          }
          return output;
        });
  }

  /** Waits for a condition that only this process can bring about. */
  public void await(String what, BooleanSupplier condition) {
    Await.until(
        what,
        () -> {
          if (!process.isAlive()) {
            throw new IllegalStateException(
                "The process ended before "
                    + what
                    + ":\n"
                    + Unchecked.get(() -> Files.readString(log)));
          }
          return condition.getAsBoolean();
        });
  }

  void awaitPort(int port) {
    await(
        "port " + port + " is open",
        () -> {
          try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  List<String> lastWarnings() {
    List<String> warnings =
        Unchecked.get(() -> new String(Files.readAllBytes(log), UTF_8))
            .lines()
            .filter(line -> line.contains(" WARN ") || line.contains(" ERROR "))
            .toList();
    return warnings.subList(Math.max(0, warnings.size() - 5), warnings.size());
  }

  /** Sends a diagnostic command to this JVM. */
  public void jcmd(String command) {
    output(List.of(Lab.jdkTool("jcmd"), Long.toString(process.pid()), command));
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Stops every thread, as a long garbage collection or a paused virtual machine would. */
  public void freeze() {
    signal("STOP");
  }

  public void thaw() {
    signal("CONT");
  }

  private void signal(String name) {
    output(List.of("sh", "-c", "kill -" + name + " " + process.pid()));
  }

  /** Linux only. */
  public double peakResidentMebibytes() {
    return Unchecked.get(() -> Files.readAllLines(proc("status"))).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
        .findFirst()
        .orElseThrow();
  }

  /** Linux only. */
  public long openFiles() {
    return Unchecked.get(
        () -> {
          try (Stream<Path> files = Files.list(proc("fd"))) {
            return files.count();
          }
        });
  }

  private Path proc(String name) {
    return Path.of("/proc", Long.toString(process.pid()), name);
  }
}
