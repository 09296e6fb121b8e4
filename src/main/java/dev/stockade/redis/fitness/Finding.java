package dev.stockade.redis.fitness;

/**
 * Something learned of a server.
 *
 * @param text a clause about the server, such as "it has no append-only file"
 * @param remedy what to do, or empty where all is well
 */
public record Finding(Level level, String text, String remedy) {
  public enum Level {
    OK,
    /** Stockade can sell, at a risk. */
    WARNING,
    /** Stockade cannot sell. */
    FAILURE
  }

  public static Finding ok(String text) {
    return new Finding(Level.OK, text, "");
  }

  public static Finding warning(String text, String remedy) {
    return new Finding(Level.WARNING, text, remedy);
  }

  public static Finding failure(String text, String remedy) {
    return new Finding(Level.FAILURE, text, remedy);
  }

  public boolean isFailure() {
    return level == Level.FAILURE;
  }

  /** The same, with its subject named first. */
  public Finding about(String subject) {
    return new Finding(level, subject + ": " + text, remedy);
  }

  @Override
  public String toString() {
    return remedy.isEmpty() ? text : text + ": " + remedy;
  }
}
