package dev.stockade.redis.connection;

import java.util.List;

/** An error that a server answered, as opposed to a connection that broke. */
public final class ErrorReply extends RuntimeException {
  private final List<String> words;

  ErrorReply(String line) {
    super(line, null, false, false);
    words = List.of(line.split(" "));
  }

  /** The first word, such as MOVED. */
  public String kind() {
    return word(0);
  }

  public String word(int index) {
    return words.get(index);
  }
}
