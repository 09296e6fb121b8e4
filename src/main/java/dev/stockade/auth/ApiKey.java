package dev.stockade.auth;

/** A secret, and who is taken to be calling when a request bears it. */
public record ApiKey(String secret, Caller caller) {
  @Override
  public String toString() {
    return caller.name();
  }
}
