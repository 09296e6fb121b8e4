package dev.stockade.faults;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Program;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** Two instances of the service, each a process with the default timeouts. */
final class Fleet implements AutoCloseable {
  static final int SIZE = 2;

  private final String[] flags;
  private final List<Program> instances;

  Fleet(String... flags) {
    this.flags = flags;
    instances =
        new CopyOnWriteArrayList<>(
            IntStream.range(0, SIZE).parallel().mapToObj(i -> Program.serve(flags)).toList());
  }

  Api api(int instance) {
    return instances.get(instance).api();
  }

  void kill(int instance) {
    instances.get(instance).process().kill();
  }

  void replace(int instance) {
    instances.set(instance, Program.serve(flags)).close();
  }

  @Override
  public void close() {
    instances.forEach(Program::close);
  }
}
