package dev.stockade.http.join;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Odds;
import dev.stockade.json.CartJson;
import dev.stockade.json.Fields;
import dev.stockade.pass.Pass;
import java.util.List;

/** What a browser sends. Who the buyer is, and what odds they have, only their pass can say. */
record JoinRequest(String pass, Cart cart, List<Cart> alternatives) {
  static JoinRequest fromJson(Fields body) {
    body.only("pass", "items", "alternatives");
    return new JoinRequest(
        body.uncheckedText("pass"),
        CartJson.read(body, "items", Limits.WAITING_CART_LINES),
        CartJson.readAlternatives(body));
  }

  static JoinRequest fromForm(Fields form) {
    form.only("pass", "sku", "quantity");
    Cart.Line line =
        new Cart.Line(form.text("sku"), form.number("quantity", 1, Limits.QUANTITY, 1));
    return new JoinRequest(form.uncheckedText("pass"), new Cart(List.of(line)), List.of());
  }

  Command.Buy command(String sale, Pass verified) {
    Odds odds = new Odds(verified.weight(), alternatives, null);
    Command.Terms terms = new Command.Terms(true, false, verified.identities(), odds, true, null);
    return new Command.Buy(sale, Ids.random(), Ids.token(), verified.buyer(), null, cart, terms);
  }

  @Override
  public String toString() {
    return "A join for " + cart; // The pass is a secret.
  }
}
