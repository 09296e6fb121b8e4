package dev.stockade.http.wait;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** The files in resources/wait. */
final class PageFiles {
  private PageFiles() {}

  static String read(String name) {
    try {
      // A browser hashes inline text with its line endings as LF, however they were checked out.
      return IOUtils.resourceToString("/wait/" + name, UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
