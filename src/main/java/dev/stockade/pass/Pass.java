package dev.stockade.pass;

import java.util.List;

/**
 * What a valid pass says of its buyer.
 *
 * @param identities already hashed
 */
public record Pass(String buyer, List<String> identities, int weight) {}
