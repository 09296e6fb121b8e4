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

  /** All that the server said. */
  public String line() {
    return String.join(" ", words).strip();
  }

  /** Whether an ACL stopped a script at one of its commands, which Redis does not call NOPERM. */
  public boolean isDeniedInScript() {
    // Redis 7.0 words it in the first way, and later versions in the second.
    return line().startsWith("ERR The user executing the script")
        || line().startsWith("ERR ACL failure in script");
  }

  /** Whether ElastiCache Serverless refused a script only because it names no key. */
  public boolean wantsKeys() {
    return line().contains("without any input keys");
  }

  public String word(int index) {
    return words.get(index);
  }
}
