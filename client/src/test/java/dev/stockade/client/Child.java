package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A process that a test started, with its output in a file. It never outlives the test run. */
final class Child implements AutoCloseable {
  private static final Set<Process> running = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> running.forEach(Process::destroyForcibly)));
  }

  private final Process process;
  private final Path output;

  Child(List<String> command) {
    output = scratch().resolve("output.log");
    try {
      process =
          new ProcessBuilder(command)
              .directory(output.getParent().toFile())
              .redirectErrorStream(true)
              .redirectOutput(output.toFile())
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    running.add(process);
  }

  /** Runs a class of these tests in a JVM of its own. */
  static Child jvm(Class<?> main, String... arguments) {
    return java(List.of("-cp", System.getProperty("java.class.path"), main.getName()), arguments);
  }

  static Child java(List<String> program, String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> quickStart = List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    return new Child(
        Stream.of(quickStart, program, List.of(arguments)).flatMap(List::stream).toList());
  }

  /** A new folder under target/, which is left for a look after a failure. */
  static Path scratch() {
    try {
      Path parent = Files.createDirectories(Path.of("target", "scratch"));
      return Files.createTempDirectory(parent, "").toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits with a limit so generous that only a real failure reaches it. */
  static void eventually(Callable<Boolean> condition) {
    Awaitility.await()
        .atMost(Duration.ofSeconds(90))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(30))
        .ignoreExceptionsInstanceOf(IOException.class)
        .until(condition);
  }

  /** As {@link #eventually}, but fails with this process's output if it ends first. */
  void runsUntil(Callable<Boolean> condition) {
    eventually(
        () -> {
          assertAlive();
          return condition.call();
        });
  }

  void assertAlive() {
    assertThat(process.isAlive()).as(() -> "alive, after printing: " + output()).isTrue();
  }

  String output() {
    try {
      return Files.readString(output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends its input, waits for it to succeed, and returns its output. */
  String finish() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    eventually(() -> !process.isAlive());
    assertThat(process.exitValue()).as(output()).isZero();
    return output().strip();
  }

  void freeze() {
    signal("STOP");
  }

  void thaw() {
    signal("CONT");
  }

  void kill() {
    process.destroyForcibly().onExit().join();
    running.remove(process);
  }

  @Override
  public void close() {
    kill();
  }

  private void signal(String name) {
    new Child(List.of("sh", "-c", "kill -" + name + " " + process.pid())).finish();
  }
}
