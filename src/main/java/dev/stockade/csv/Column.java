package dev.stockade.csv;

import java.util.List;

/** What a stock file can say about an item, and the headings that say so in any file. */
public enum Column {
  SKU("sku", "sku", "sku"),
  STOCK("stock", "stock", "stock", "quantity", "qty"),
  LIMIT("limit", "limit per buyer", "limit per buyer"),
  USES("uses", "uses", "uses"),
  NAME("name", "name", "name");

  /** Those that a user may name. */
  public static final List<Column> CHOOSABLE = List.of(SKU, STOCK, LIMIT, NAME);

  private final String word;
  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> headings;

  Column(String word, String title, String... headings) {
    this.word = word;
    this.title = title;
    this.headings = List.of(headings);
  }

  public String word() {
    return word;
  }

  /** The query parameter that names its heading. */
  public String parameter() {
    return word + "Column";
  }

  List<String> headings() {
    return headings;
  }

  @Override
  public String toString() {
    return title;
  }
}
