package dev.stockade.csv;

/** An item as a row states it, still as text. A column that the file lacks is empty. */
record Entry(Row row, String sku, String stock, String limit, String uses) implements Reading {
  Entry withSku(String other) {
    return new Entry(row, other, stock, limit, uses);
  }

  Entry withStock(String other) {
    return new Entry(row, sku, other, limit, uses);
  }

  Entry withLimit(String other) {
    return new Entry(row, sku, stock, other, uses);
  }

  Entry withUses(String other) {
    return new Entry(row, sku, stock, limit, other);
  }
}
