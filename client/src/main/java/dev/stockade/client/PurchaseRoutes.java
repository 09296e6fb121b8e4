package dev.stockade.client;

import com.fasterxml.jackson.databind.JsonNode;

/** Makes the requests about one purchase. */
final class PurchaseRoutes {
  private final String salePath;
  private final String id;
  private final String path;

  PurchaseRoutes(String salePath, String id) {
    this.salePath = salePath;
    this.id = id;
    this.path = salePath + "/purchases/" + Request.segment(id);
  }

  Request read() {
    return Request.get(path).batchableAs(new Batch.Entry(salePath, "read", id));
  }

  Request history() {
    return Request.get(path + "/events");
  }

  /** An action has the same name in its route and in a batch. */
  Request action(String name, JsonNode body) {
    return Request.write("POST", path + "/" + name, body)
        .batchableAs(new Batch.Entry(salePath, name, id));
  }
}
