package dev.stockade.csv;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Purchase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Purchases as CSV, with a row for each line of a cart, so that a pivot table can add them up. */
public final class PurchaseSheet {
  /** Without the byte order mark, Excel would not read UTF-8. New columns go at the end. */
  public static final String HEADER =
      "\uFEFFid,status,buyer,reference,sku,quantity,refunded,restocked,paymentReference,"
          + "createdAt,updatedAt,expiresAt,confirmedAt,heldAt,cause,weight,choice,erased\r\n";

  /** Ends a sheet that broke off, for readers that never learn how the connection ended. */
  public static final String INCOMPLETE =
      "INCOMPLETE: the export failed here and purchases are missing. Export again.\r\n";

  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

  /**
   * Where a formula could begin: at the start of a cell, or after a semicolon, at which a
   * spreadsheet in much of Europe splits the line whatever the quotation marks say. Text that has
   * apostrophes there already gets one more, so that taking one off always restores the text.
   */
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=['\"\\p{Z}\\p{Cf}]*+[-=+@＝＋－＠])");

  private final Function<Instant, String> timeFormat;

  public PurchaseSheet(Function<Instant, String> timeFormat) {
    this.timeFormat = timeFormat;
  }

  public void append(Purchase purchase, StringBuilder sheet) {
    try {
      for (Cart.Line line : purchase.cart().lines()) {
        FORMAT.printRecord(
            sheet,
            text(purchase.id()),
            purchase.status().word(),
            text(purchase.buyer()),
            text(purchase.reference()),
            text(line.sku()),
            line.quantity(),
            purchase.refunded().quantityOf(line.sku()),
            purchase.restocked().quantityOf(line.sku()),
            text(purchase.paymentReference()),
            time(purchase.createdAt()),
            time(purchase.updatedAt()),
            time(purchase.expiresAt()),
            time(purchase.confirmedAt()),
            time(purchase.heldAt()),
            purchase.cause() == null ? null : purchase.cause().word(),
            purchase.odds().weight(),
            purchase.odds().choice(),
            purchase.erased() ? "true" : null);
      }
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
  }

  private static @Nullable String text(@Nullable String text) {
    boolean harmless =
        text == null || (Character.isLetterOrDigit(text.charAt(0)) && text.indexOf(';') < 0);
    return harmless ? text : FORMULA.matcher(text).replaceAll("$1'");
  }

  private @Nullable String time(@Nullable Instant time) {
    return time == null ? null : timeFormat.apply(time);
  }
}
