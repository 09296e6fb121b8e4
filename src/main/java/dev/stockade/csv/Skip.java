package dev.stockade.csv;

/** Why a row of a shop's export is no item. */
enum Skip implements Reading {
  NOTHING("It has neither a SKU nor a stock, like a row for an image.", false),
  PARENT("It stands for a group of products, which have rows of their own.", false),
  SOLD_AS_PARENT("The variation has no SKU or stock of its own, so its parent is the item.", false),
  EXTERNAL("The product is sold elsewhere.", false),
  STORE_VIEW("It only words a product for one store view.", false),
  REPEATED("It repeats an item for another variant that is made of it.", false),
  NOT_STOCKED("The product is not stocked at this location.", false),
  NO_SKU("It has a stock but no SKU.", true),
  NOT_COUNTED("The shop keeps no count of its stock.", true);

  private final String reason;
  private final boolean forSale;

  Skip(String reason, boolean forSale) {
    this.reason = reason;
    this.forSale = forSale;
  }

  String reason() {
    return reason;
  }

  /** Whether the shop does sell it, so that the user may miss it. */
  boolean isForSale() {
    return forSale;
  }
}
