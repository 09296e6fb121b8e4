package dev.stockade.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A horizontal bar chart in SVG, on its own white ground so that it reads in dark pages too. */
public final class Chart {
  private static final int WIDTH = 720;
  private static final int LABEL_WIDTH = 200;
  private static final int LONGEST_BAR = 430;
  private static final int TOP = 44;
  private static final int ROW_HEIGHT = 28;

  private record Bar(String label, double value) {}

  private final String title;
  private final List<Bar> bars = new ArrayList<>();

  public Chart(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  public Chart add(String label, double value) {
    bars.add(new Bar(label, value));
    return this;
  }

  public String svg() {
    double largest = bars.stream().mapToDouble(Bar::value).max().orElseThrow();
    StringBuilder svg =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
        role="img" font-family="sans-serif" font-size="14" fill="#1f2937">
        <title>%3$s</title>
        <rect width="100%%" height="100%%" rx="6" fill="#fff"/>
        <text x="16" y="26" font-weight="bold">%3$s</text>
        """,
                WIDTH,
                TOP + bars.size() * ROW_HEIGHT + 8,
                title));
    for (int i = 0; i < bars.size(); i++) {
      svg.append(draw(bars.get(i), TOP + i * ROW_HEIGHT, largest));
    }
    return svg.append("</svg>\n").toString();
  }

  private static String draw(Bar bar, int top, double largest) {
    long length = Math.max(1, Math.round(LONGEST_BAR * bar.value / largest));
    return String.format(
        Locale.ROOT,
        """
        <g transform="translate(%d %d)"><text x="-8" y="15" text-anchor="end">%s</text>\
        <rect width="%d" height="20" fill="%s"/><text x="%d" y="15">%s</text></g>
        """,
        LABEL_WIDTH,
        top,
        bar.label,
        length,
        bar.label.startsWith("Stockade") ? "#2563eb" : "#9ca3af",
        length + 6,
        Table.decimal(bar.value, largest < 100 ? 2 : 0));
  }
}
