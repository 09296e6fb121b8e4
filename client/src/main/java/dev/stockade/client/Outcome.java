package dev.stockade.client;

import java.util.function.Function;

/** How a call ended, after its retries. */
public sealed interface Outcome<T> {
  /**
   * The value of an {@link Ok}.
   *
   * @throws StockadeException for any other outcome
   */
  T orElseThrow();

  /** The same outcome, with the value of an {@link Ok} converted. */
  default <U> Outcome<U> map(Function<? super T, ? extends U> convert) {
    if (this instanceof Refused<T> refused) {
      return new Refused<>(refused.problem());
    }
    if (this instanceof Unavailable<T> unavailable) {
      return new Unavailable<>(unavailable.problem());
    }
    if (this instanceof Unknown<T> unknown) {
      return new Unknown<>(unknown.problem());
    }
    return new Ok<>(convert.apply(orElseThrow()));
  }

  /** It was done. */
  record Ok<T>(T value) implements Outcome<T> {
    @Override
    public T orElseThrow() {
      return value;
    }
  }

  /** The service said no, as when a sale is sold out. {@link Problem#code} says why. */
  record Refused<T>(Problem problem) implements Outcome<T> {
    @Override
    public T orElseThrow() {
      throw new StockadeException(problem);
    }
  }

  /** No instance could serve it, and nothing was done. */
  record Unavailable<T>(Problem problem) implements Outcome<T> {
    @Override
    public T orElseThrow() {
      throw new StockadeException("Stockade is unavailable", problem);
    }
  }

  /** It may have been done, or may yet be. Only sending the same {@link Call} again settles it. */
  record Unknown<T>(Problem problem) implements Outcome<T> {
    @Override
    public T orElseThrow() {
      throw new StockadeException("The outcome is unknown", problem);
    }
  }
}
