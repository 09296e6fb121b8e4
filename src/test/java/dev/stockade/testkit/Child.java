package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A process that a test started, with its output in a file. It never outlives the test run. */
public final class Child implements AutoCloseable {
  private static final Set<Process> running = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> running.forEach(Child::killTree)));
  }

  private final Process process;
  private final Path output;

  public Child(ProcessBuilder builder) {
    try {
      output = scratch("process-").resolve("output.log");
      process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    running.add(process);
  }

  /** A new folder under target/, which is left for a look after a failure. */
  public static Path scratch(String prefix) {
    try {
      return Files.createTempDirectory(
              Files.createDirectories(Path.of("target", "scratch")), prefix)
          .toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Standard output and error so far. */
  public String output() {
    try {
      return Files.readString(output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int awaitExit() {
    return process.onExit().orTimeout(90, TimeUnit.SECONDS).join().exitValue();
  }

  /** SIGKILL, to this process alone. */
  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  /** Sends a signal such as TERM, STOP or CONT. */
  public void signal(String name) {
    try (Child kill =
        new Child(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()))) {
      assertThat(kill.awaitExit()).as(kill.output()).isZero();
    }
  }

  @Override
  public void close() {
    killTree(process);
    awaitExit();
    running.remove(process);
  }

  private static void killTree(Process process) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
