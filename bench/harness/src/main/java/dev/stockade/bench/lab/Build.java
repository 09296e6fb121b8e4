package dev.stockade.bench.lab;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A jar of Stockade, and the options that its JVM gets on top of every contender's. */
public record Build(Path jar, List<String> jvmOptions) {
  public static final Build CURRENT = new Build(Path.of("target/stockade.jar"), List.of());

  public Build with(String... moreJvmOptions) {
    return new Build(jar, Stream.concat(jvmOptions.stream(), Stream.of(moreJvmOptions)).toList());
  }
}
