package dev.stockade.auth;

import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a {@link KeyRing} in step with a {@link KeysFile}. A bad file changes nothing. */
public final class KeysFileWatcher {
  private static final Logger log = LoggerFactory.getLogger(KeysFileWatcher.class);
  // It polls, because file events miss a swapped Secret and a network file system.
  private static final long POLL_MILLIS = 500;

  private final KeysFile file;
  private final KeyRing ring;
  private List<ApiKey> inForce;
  private @Nullable String lastText;
  private boolean parsed;
  private @Nullable String reportedMistake;

  /** Reads the file for the first time, and throws if it has a mistake. */
  public KeysFileWatcher(KeysFile file) {
    this.file = file;
    inForce = file.keys();
    ring = new KeyRing(inForce);
  }

  public KeyRing ring() {
    return ring;
  }

  /** Watches until this Vert.x closes. */
  public void start(Vertx vertx) {
    vertx.setTimer(
        POLL_MILLIS,
        id ->
            vertx
                .executeBlocking(Executors.callable(this::poll), false)
                .onSuccess(done -> start(vertx)));
  }

  void poll() {
    try {
      String text = file.read();
      if (!text.equals(lastText)) {
        // It may be half written, and a line that is cut short has no prefixes or a shorter secret.
        lastText = text;
        parsed = false;
      } else if (!parsed) {
        parsed = true;
        apply(file.parse(text));
      }
    } catch (IllegalArgumentException mistake) {
      report(String.valueOf(mistake.getMessage()));
    }
  }

  private void apply(List<ApiKey> keys) {
    if (!keys.equals(inForce) || reportedMistake != null) {
      inForce = keys;
      reportedMistake = null;
      ring.replace(keys);
      log.info("Read the keys file again: it has {} keys", keys.size() - file.others().size());
    }
  }

  private void report(String mistake) {
    if (!mistake.equals(reportedMistake)) {
      reportedMistake = mistake;
      // The same text may come back after a gap, and that is worth a line too.
      lastText = null;
      log.error("The keys file {}. The earlier keys stay in force", mistake);
    }
  }
}
