package dev.stockade.lock;

/** A wish to hold a lock under a token, for a time. */
public record Claim(String name, String token, long ttlMillis) {}
