package dev.stockade.bench.lab;

import java.util.concurrent.Callable;

/**
 * A failed file, socket or process ends the measurement, so no caller has a use for catching it.
 */
public final class Unchecked {
  /** Work that may throw anything. */
  public interface Action {
    void run() throws Exception;
  }

  private Unchecked() {}

  public static <T> T get(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  public static void run(Action action) {
    get(
        () -> {
          action.run();
          return true;
        });
  }
}
