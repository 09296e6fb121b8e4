package dev.stockade.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A page of the docs, with sections between markers that a run rewrites. */
public record Page(Path file) {
  public static final Page PERFORMANCE = new Page(Path.of("docs/performance.md"));

  /** What stands between {@code <!-- name -->} and {@code <!-- /name -->}. */
  public String read(String name) throws IOException {
    return find(name).group(2);
  }

  public void rewrite(String name, String markdown) throws IOException {
    Matcher section = find(name);
    Files.writeString(file, section.group(1) + "\n\n" + markdown + "\n" + section.group(3));
  }

  /** The whole page in three groups: what comes before the section, itself, and the rest. */
  private Matcher find(String name) throws IOException {
    String opening = "<!-- " + name + " -->";
    String closing = "<!-- /" + name + " -->";
    Matcher section =
        Pattern.compile(
                "(?s)(.*?" + Pattern.quote(opening) + ")(.*?)(" + Pattern.quote(closing) + ".*)")
            .matcher(Files.readString(file));
    if (!section.matches()) {
      throw new IOException(file + " needs the markers " + opening + " and " + closing);
    }
    return section;
  }

  /** Saves the chart beside the page, and returns the Markdown that shows it. */
  public String attach(String name, Chart chart) throws IOException {
    String link = "charts/" + name + ".svg";
    Files.createDirectories(file.resolveSibling("charts"));
    Files.writeString(file.resolveSibling(link), chart.svg());
    return "![" + chart.title() + "](" + link + ")\n";
  }
}
