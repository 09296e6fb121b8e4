package dev.stockade.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A page of the docs, with sections between markers that a run rewrites. */
public record Page(Path file) {
  /** Replaces what stands between {@code <!-- name -->} and {@code <!-- /name -->}. */
  public void rewrite(String name, String markdown) throws IOException {
    String text = Files.readString(file);
    String opening = "<!-- " + name + " -->";
    String closing = "<!-- /" + name + " -->";
    int start = text.indexOf(opening);
    int end = text.indexOf(closing, start);
    if (start < 0 || end < 0) {
      throw new IOException(file + " needs the markers " + opening + " and " + closing);
    }
    Files.writeString(
        file, text.substring(0, start) + opening + "\n\n" + markdown + "\n" + text.substring(end));
  }

  /** Saves the chart beside the page, and returns the Markdown that shows it. */
  public String attach(String name, Chart chart) throws IOException {
    String link = "charts/" + name + ".svg";
    Files.createDirectories(file.resolveSibling("charts"));
    Files.writeString(file.resolveSibling(link), chart.svg());
    return "![" + chart.title() + "](" + link + ")\n";
  }
}
