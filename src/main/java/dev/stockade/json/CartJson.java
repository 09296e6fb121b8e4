package dev.stockade.json;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Limits;
import java.util.List;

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

  /** The further carts of a purchase that may wait, if it has any. */
  public static List<Cart> readAlternatives(Fields owner) {
    return owner.hasElements("alternatives")
        ? owner.array(
            "alternatives",
            Limits.ALTERNATIVES,
            "carts",
            (element, name) -> read(element, name, Limits.WAITING_CART_LINES))
        : List.of();
  }

  public static void write(JsonOutput out, String name, Cart cart) {
    out.objects(name, cart.lines(), line -> write(out, line));
  }

  static void write(JsonOutput out, String name, List<Cart> carts) {
    out.arraysOfObjects(name, carts.stream().map(Cart::lines).toList(), line -> write(out, line));
  }

  private static void write(JsonOutput out, Cart.Line line) {
    out.text("sku", line.sku()).number("quantity", line.quantity());
  }
}
