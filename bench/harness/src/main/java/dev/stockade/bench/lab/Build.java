package dev.stockade.bench.lab;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A jar, and the options that its JVM gets on top of every contender's. */
public record Build(Path jar, List<String> jvmOptions) {
  public static final Build CURRENT = of("target/stockade.jar");
  public static final Build RELEASED = of(".tools/released/stockade.jar");
  static final Build VERTX = of("bench/vertx/target/bench-vertx.jar");
  static final Build SPRING = of("bench/spring/target/bench-spring.jar");

  private static Build of(String jar) {
    return new Build(Path.of(jar), List.of());
  }

  public Build with(String... moreJvmOptions) {
    return new Build(jar, Stream.concat(jvmOptions.stream(), Stream.of(moreJvmOptions)).toList());
  }
}
