package dev.stockade.http.route;

/** Ends a request that the HTTP side itself turns away. */
public final class Problem extends RuntimeException {
  private final int status;
  private final String code;

  public Problem(int status, String code, String detail) {
    super(detail, null, false, false);
    this.status = status;
    this.code = code;
  }

  public static Problem overloaded() {
    return new Problem(503, "overloaded", "Too many requests are in flight. Nothing was done.");
  }

  public static Problem tooManyHeavyReads() {
    return new Problem(503, "overloaded", "Too many large reads are waiting for their turn.");
  }

  /** Only metrics and the log see it. The status is the one that nginx made usual. */
  public static Problem clientLeft() {
    return new Problem(499, "client-left", "The client hung up, or stopped reading.");
  }

  public static Problem bodyOver(int limit) {
    return tooLarge("The body must be at most " + limit / 1024 + " KiB.");
  }

  public static Problem tooLarge(String detail) {
    return new Problem(413, "too-large", detail);
  }

  public Reply reply() {
    return Problems.reply(status, code, String.valueOf(getMessage()));
  }
}
