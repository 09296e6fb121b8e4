package dev.stockade.json;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Limits;

/** Any list of SKUs with quantities, in a request or an answer. */
public final class CartJson {
  private CartJson() {}

  /** Lines that share a SKU are added up. */
  public static Cart read(Fields owner, String name, int mostLines) {
    return Cart.merging(
        owner.objects(
            name,
            mostLines,
            line ->
                new Cart.Line(
                    line.only("sku", "quantity").text("sku"),
                    line.number("quantity", 1, Limits.QUANTITY, 1))));
  }

  public static void write(JsonOutput out, String name, Cart cart) {
    out.objects(
        name,
        cart.lines(),
        line -> out.text("sku", line.sku()).number("quantity", line.quantity()));
  }
}
