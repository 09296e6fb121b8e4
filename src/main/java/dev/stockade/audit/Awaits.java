package dev.stockade.audit;

/**
 * The checks that a purchase still awaits, as bits of {@link PurchaseTable.Column#AWAITS}. An event
 * during the audit excuses it from all but that of its record.
 */
final class Awaits {
  static final int RECORD = 1;
  static final int DEADLINE = 2;
  private static final int FIRST_OWNER = 4;
  static final int ANY_OWNER = -FIRST_OWNER;

  private Awaits() {}

  /** That its owner with this index lists it. */
  static int owner(int index) {
    return FIRST_OWNER << index;
  }

  static int owners(int count) {
    return owner(count) - FIRST_OWNER;
  }
}
