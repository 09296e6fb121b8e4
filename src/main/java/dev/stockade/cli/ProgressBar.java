package dev.stockade.cli;

import java.io.PrintWriter;
import java.util.Locale;

/** A line on a terminal that is drawn over and over, and wiped at the end. */
record ProgressBar(PrintWriter terminal, long total) implements AutoCloseable {
  private static final int WIDTH = 30;

  void show(long done) {
    draw(line(done));
  }

  @Override
  public void close() {
    draw(" ".repeat(line(total).length()) + "\r");
  }

  private String line(long done) {
    int filled = (int) (WIDTH * done / total);
    return String.format(
        Locale.ROOT,
        "[%s%s] %,d of %,d",
        "#".repeat(filled),
        ".".repeat(WIDTH - filled),
        done,
        total);
  }

  private void draw(String text) {
    terminal.print("\r" + text);
    terminal.flush();
  }
}
