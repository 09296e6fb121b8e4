package dev.stockade.http.wait;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The files in resources/wait. */
final class PageFiles {
  private PageFiles() {}

  static String read(String name) {
    try {
      return IOUtils.resourceToString("/wait/" + name, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A file that goes into a page, without its indentation and its lines of comment. Lines end in
   * LF, as they do when a browser hashes them.
   */
  static String code(String name) {
    return read(name)
        .lines()
        .map(String::strip)
        .filter(line -> !line.matches("|//.*|/\\*.*\\*/"))
        .collect(joining("\n"));
  }

  /** Joins modules into one, so that the page is one response. Each comes after its imports. */
  static String script(String... modules) {
    return Stream.of(modules)
        .map(PageFiles::code)
        .collect(joining("\n"))
        .replaceAll("(?m)^(import .*\n|export )", "");
  }

  static Template template(String name) {
    return Mustache.compiler()
        .defaultValue("")
        .withLoader(part -> new StringReader(code(part + ".mustache")))
        .compile(code(name + ".mustache"));
  }
}
