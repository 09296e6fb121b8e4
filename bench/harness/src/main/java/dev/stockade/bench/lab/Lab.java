package dev.stockade.bench.lab;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Jvm;
import dev.stockade.testkit.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Owns what a measurement starts, and ends all of it when it is closed. */
public final class Lab implements AutoCloseable {
  private static final int COMPLAINTS_EACH = 5;

  private final Deque<Runnable> cleanUps = new ArrayDeque<>();
  private final List<Child> children = new ArrayList<>();
  private final Jvm jvm;

  /** Every JVM that a lab starts gets the same flags. */
  public Lab(String... moreJvmFlags) {
    jvm = new Jvm(List.of("-XX:+UseParallelGC")).with(List.of(moreJvmFlags));
  }

  /** Clean-ups run in reverse order. */
  public synchronized void onClose(Runnable cleanUp) {
    cleanUps.push(cleanUp);
  }

  /** A proxy that goes with the lab. */
  public Proxy proxyTo(int port) {
    Proxy proxy = new Proxy(port);
    onClose(proxy::close);
    return proxy;
  }

  /** A folder that goes with the lab. */
  public Path newFolder() {
    return own(Child.scratch("lab-"));
  }

  public Child start(Build build, List<String> arguments) {
    return own(new Child(jvm(build).jar(build.jar(), arguments)));
  }

  Jvm jvm(Build build) {
    return jvm.with(build.jvmOptions());
  }

  synchronized Child own(Child child) {
    children.add(child);
    onClose(child::close);
    return child;
  }

  Path own(Path folder) {
    onClose(
        () ->
            Unchecked.run(
                () -> {
                  try (Stream<Path> files = Files.walk(folder)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                      Files.delete(file);
                    }
                  }
                }));
    return folder;
  }

  /** What its processes last warned of, to show after a failure. */
  public synchronized String complaints() {
    return children.stream()
        .flatMap(Lab::lastWarnings)
        .map(line -> "  | " + line + "\n")
        .collect(Collectors.joining());
  }

  @Override
  public synchronized void close() {
    while (!cleanUps.isEmpty()) {
      cleanUps.pop().run();
    }
  }

  private static Stream<String> lastWarnings(Child child) {
    List<String> warnings =
        child
            .output()
            .lines()
            .filter(line -> line.matches(".*( WARN | ERROR |OutOfMemory).*"))
            .toList();
    return warnings.stream().skip(Math.max(0, warnings.size() - COMPLAINTS_EACH));
  }
}
