package dev.stockade.os;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds programs on PATH. */
public final class SearchPath {
  private SearchPath() {}

  /** Any one of these programs, from the first folder that has one. */
  public static Optional<Path> find(String... names) {
    return Stream.of(requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name).toAbsolutePath()))
        .filter(Files::isExecutable)
        .findFirst();
  }

  public static Optional<Path> findRedis() {
    return find("redis-server", "valkey-server");
  }
}
