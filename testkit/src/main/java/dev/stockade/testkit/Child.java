package dev.stockade.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A process with its output in a file. It never outlives the JVM that started it. */
public final class Child implements AutoCloseable {
  private static final Set<Process> running = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> running.forEach(Child::killTree)));
  }

  private final Process process;
  private final Path output;

  public Child(ProcessBuilder builder) {
    try {
      output = Files.createTempFile(scratchRoot(), "process-", ".log");
      process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    running.add(process);
  }

  /** Runs a short command, and returns what it printed. Fails unless it succeeds. */
  public static String run(ProcessBuilder command) {
    try (Child child = new Child(command)) {
      return child.finish();
    }
  }

  public static String run(String... command) {
    return run(new ProcessBuilder(command));
  }

  /** A new folder under target/, which is left for a look after a failure. */
  public static Path scratch(String prefix) {
    try {
      return Files.createTempDirectory(scratchRoot(), prefix);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Standard output and error so far, which may end in the middle of a character. */
  public String output() {
    try {
      return new String(Files.readAllBytes(output), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for what only this process can bring about. If it ends, fails with its output. */
  public void runsUntil(String what, Callable<Boolean> condition) {
    Wait.until(what + "; see " + output, () -> !process.isAlive() || condition.call());
    assertAlive();
  }

  public void assertAlive() {
    if (!process.isAlive()) {
      throw ended();
    }
  }

  public int awaitExit() {
    return awaitExit(Wait.LIMIT);
  }

  public int awaitExit(Duration limit) {
    return process.onExit().orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS).join().exitValue();
  }

  /** Ends its input, waits for it to succeed, and returns its output. */
  public String finish() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (awaitExit() != 0) {
      throw ended();
    }
    return output().strip();
  }

  /** SIGKILL, to this process alone. */
  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  /** Stops every thread, as a long garbage collection or a paused virtual machine would. */
  public void freeze() {
    signal("STOP");
  }

  public void thaw() {
    signal("CONT");
  }

  /** Sends a signal such as TERM. */
  public void signal(String name) {
    run("sh", "-c", "kill -" + name + " " + process.pid());
  }

  @Override
  public void close() {
    killTree(process);
    awaitExit();
    running.remove(process);
  }

  private IllegalStateException ended() {
    return new IllegalStateException(
        "The process ended with status " + process.exitValue() + ":\n" + output());
  }

  private static Path scratchRoot() throws IOException {
    return Files.createDirectories(Path.of("target", "scratch").toAbsolutePath());
  }

  private static void killTree(Process process) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
