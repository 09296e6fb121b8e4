package dev.stockade.rush;

import java.util.List;

/**
 * Who comes. Each buyer wants one unit, and they take the SKUs in turn.
 *
 * @param atOnce how many requests may await an answer
 */
public record Plan(List<String> skus, int buyers, int atOnce) {
  String skuOf(int buyer) {
    return skus.get(buyer % skus.size());
  }
}
