package dev.stockade.redis.fitness;

import dev.stockade.redis.connection.ErrorReply;

/** What an operator can do about the errors with which Redis refuses a call. */
public final class ErrorRemedies {
  private ErrorRemedies() {}

  public static Finding explain(ErrorReply error) {
    String remedy =
        switch (error.isDeniedInScript() ? "NOPERM" : error.kind()) {
          case "MISCONF" -> "it cannot write its files, so look at its disk and its log";
          case "NOREPLICAS" -> "bring its replicas back, or lower its min-replicas-to-write";
          case "NOPERM" ->
              "grant that to its ACL user, whose keys and channels must cover --key-prefix";
          case "NOAUTH" -> "pass --redis-password";
          case "OOM" -> "raise its maxmemory, or delete old sales";
          case "BUSY" -> "wait for the script that it runs, or end it with SCRIPT KILL";
          case "CLUSTERDOWN" -> "give every slot a master that runs";
          default -> "look at its log";
        };
    return Finding.failure("refuses calls (" + error.line() + ")", remedy);
  }
}
