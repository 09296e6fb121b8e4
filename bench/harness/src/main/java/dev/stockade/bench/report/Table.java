package dev.stockade.bench.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Markdown table, padded so that it reads well in a terminal too. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(String... headings) {
    add(headings);
  }

  public Table add(String... cells) {
    rows.add(List.of(cells));
    return this;
  }

  /** The cells of each line of a table in this text. */
  public static List<List<String>> rowsOf(String markdown) {
    return markdown
        .lines()
        .filter(line -> line.startsWith("| "))
        .map(line -> Stream.of(line.substring(1).split("\\|")).map(String::strip).toList())
        .toList();
  }

  /** A whole number with its thousands separated. */
  public static String whole(double value) {
    return decimal(value, 0);
  }

  public static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%,." + places + "f", value);
  }

  public String markdown() {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(
                column ->
                    rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow())
            .toArray();
    List<List<String>> lines = new ArrayList<>(rows);
    lines.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    return lines.stream().map(cells -> line(cells, widths)).collect(Collectors.joining());
  }

  private static String line(List<String> cells, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> cells.get(i) + " ".repeat(widths[i] - cells.get(i).length()))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
