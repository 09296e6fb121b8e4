package dev.stockade.csv;

import java.util.List;

/** How one kind of file names its columns, and what its rows mean. One instance reads one file. */
interface Dialect {
  /** A file that a person made: every row is an item, and a gap is a mistake. */
  Dialect PLAIN = new Dialect() {};

  static Dialect of(Header header) {
    // These two use the plain headings themselves.
    if (WooCommerce.wrote(header)) {
      return new WooCommerce(header);
    }
    if (Magento.wrote(header)) {
      return new Magento(header);
    }
    if (header.first(Column.SKU.headings()) != null
        && header.first(Column.STOCK.headings()) != null) {
      return PLAIN;
    }
    if (MedusaInventory.wrote(header)) {
      return new MedusaInventory(header);
    }
    if (Medusa.wrote(header)) {
      return new Medusa(header);
    }
    if (Shopify.wrote(header)) {
      return new Shopify(header);
    }
    return PrestaShop.wrote(header) ? new PrestaShop(header) : PLAIN;
  }

  /** Where a column may be, if no plain heading names it. */
  default List<Integer> candidates(Column column) {
    return List.of();
  }

  default String adviceWithout(Column column) {
    return "Name another with " + column.parameter() + ".";
  }

  /** Fills in the cells that a row leaves to an earlier one. It is given the rows in order. */
  default Row completed(Row row) {
    return row;
  }

  /** Sees every row before the first is read, including those that {@code where} leaves out. */
  default void survey(Entry entry, boolean kept) {}

  default Reading read(Entry entry, Table table, Warnings warnings) {
    return entry;
  }

  /** The columns that tell the variants of a product apart, such as a size and a colour. */
  default List<Integer> variantColumns() {
    return List.of();
  }

  /** Whether a row's name is only its product's, so that those columns must be added. */
  default boolean lacksVariant(Entry entry) {
    return true;
  }

  /** What the user should know of every file of this kind. */
  default List<String> caveats(Table table) {
    return List.of();
  }

  /** Whether a stock below zero is a shop's count of back orders, and no typing error. */
  default boolean countsBackOrders() {
    return false;
  }
}
