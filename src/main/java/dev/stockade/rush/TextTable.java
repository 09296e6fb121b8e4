package dev.stockade.rush;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Named rows of figures, in columns as wide as they need to be. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  public TextTable(List<String> headings) {
    rows.add(headings);
  }

  public static String figure(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public void add(List<String> row) {
    rows.add(row);
  }

  public void print(PrintWriter out) {
    StringBuilder format = new StringBuilder("%-" + width(0) + "s");
    for (int column = 1; column < rows.get(0).size(); column++) {
      format.append("  %").append(width(column)).append('s');
    }
    rows.forEach(row -> out.println(String.format(format.toString(), row.toArray())));
  }

  private int width(int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }
}
