package dev.stockade.client;

/** So many of one item. */
public record Units(String sku, long quantity) {}
