package dev.stockade.client;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A JVM whose threads increment a counter that only the lock guards, until its input ends. It then
 * prints how often they did. Arguments: a folder with the two files, and the instances' URLs.
 */
final class CountingWorkers {
  static final String COUNTER = "counter";
  static final String FENCES = "fences";

  private static final int THREADS = 8;

  private final StockadeLock lock;
  private final Path folder;
  private final AtomicInteger increments = new AtomicInteger();
  private volatile boolean stopping;

  private CountingWorkers(Path folder, String... urls) {
    this.folder = folder;
    lock = Stockade.at(urls).lock("counter", Duration.ofSeconds(6));
  }

  public static void main(String[] arguments) throws Exception {
    CountingWorkers workers =
        new CountingWorkers(
            Path.of(arguments[0]), Arrays.copyOfRange(arguments, 1, arguments.length));
    List<Thread> threads = Stream.generate(() -> new Thread(workers::work)).limit(THREADS).toList();
    threads.forEach(Thread::start);
    System.in.read();
    workers.stopping = true;
    for (Thread thread : threads) {
      thread.join();
    }
    System.out.println(workers.increments);
  }

  private void work() {
    try {
      while (!stopping) {
        try (Lease lease = lock.acquire()) {
          increment(lease.fence());
        }
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      e.printStackTrace();
      System.exit(1);
    }
  }

  private void increment(long fence) throws IOException, InterruptedException {
    int before = Integer.parseInt(Files.readString(folder.resolve(COUNTER)));
    Thread.sleep(1); // Room for a second holder to read the same value.
    Files.writeString(folder.resolve(COUNTER), Integer.toString(before + 1));
    String line = fence + " " + ProcessHandle.current().pid() + "\n";
    Files.writeString(folder.resolve(FENCES), line, APPEND);
    increments.incrementAndGet();
  }
}
