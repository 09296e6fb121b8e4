package dev.stockade.bench.lab;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Owns processes and a temporary folder, and removes them when it is closed or the JVM exits. */
public final class Lab implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  private final Path folder = Unchecked.get(() -> Files.createTempDirectory("stockade-bench"));
  private final Deque<Runnable> cleanUps = new ArrayDeque<>();
  private final List<Child> children = new ArrayList<>();
  private final AtomicInteger names = new AtomicInteger();
  private final List<String> jvmFlags;

  /** Every JVM that a lab starts gets the same flags. */
  public Lab(String... moreJvmFlags) {
    jvmFlags =
        Stream.concat(
                Stream.of("-XX:+UseParallelGC", "-Djava.io.tmpdir=" + folder),
                Stream.of(moreJvmFlags))
            .toList();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  static int freePort() {
    return Unchecked.get(
        () -> {
          try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
          }
        });
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  Path newPath(String name) {
    return folder.resolve(name + "-" + names.incrementAndGet());
  }

  /** Clean-ups run in reverse order. */
  public synchronized void onClose(Runnable cleanUp) {
    cleanUps.push(cleanUp);
  }

  synchronized Child start(List<String> command) {
    Path log = newPath("log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    // Settings meant for a real service, such as its Redis's password, must not reach a contender.
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("STOCKADE_") || name.startsWith("SPRING_"));
    Child child = new Child(Unchecked.get(builder::start), log);
    children.add(child);
    onClose(child::kill);
    return child;
  }

  Child startJar(Path jar, List<String> jvmOptions, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(jdkTool("java"));
    command.addAll(jvmFlags);
    command.addAll(jvmOptions);
    command.addAll(List.of("-jar", jar.toString()));
    command.addAll(arguments);
    return start(command);
  }

  /** What its processes last warned of, to show after a failure: their logs go with the lab. */
  public synchronized String complaints() {
    return children.stream()
        .flatMap(child -> child.lastWarnings().stream())
        .map(line -> "  | " + line + "\n")
        .collect(Collectors.joining());
  }

  @Override
  public synchronized void close() {
    while (!cleanUps.isEmpty()) {
      cleanUps.pop().run();
    }
    Child.output(List.of("rm", "-rf", folder.toString()));
  }
}
