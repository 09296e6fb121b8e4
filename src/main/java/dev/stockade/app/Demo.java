package dev.stockade.app;

import dev.stockade.bus.InventoryClient;
import dev.stockade.config.HttpSettings;
import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.SaleDefinition;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;

/** The sale that {@code --demo} offers. */
final class Demo {

  private static final Command.CreateSale CREATE =
      new Command.CreateSale(
          "demo",
          new SaleDefinition(Rules.DEFAULTS, List.of(new SaleDefinition.Item("shoe", 100, null))),
          null);

  private Demo() {}

  /** Completes once a sale of that name exists, whoever made it. */
  static Future<?> ensure(Vertx vertx, InventoryClient inventory, Duration timeout) {
    return inventory
        .ask(CREATE, Deadline.in(timeout))
        .<Void>mapEmpty()
        .recover(
            notYet ->
                vertx.timer(250).compose(due -> ensure(vertx, inventory, timeout)).mapEmpty());
  }

  static String invitation(String url, HttpSettings settings) {
    boolean keyed = !settings.keys().isOpen();
    return """
        Buy a pair:
          curl %s/v1/sales/demo/purchases%s -d '{"buyer":"me","items":[{"sku":"shoe"}]}'
        Watch the sale at %s/console"""
        .formatted(url, keyed ? " -H \"Authorization: Bearer $KEY\"" : "", url);
  }
}
