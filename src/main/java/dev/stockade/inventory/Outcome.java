package dev.stockade.inventory;

import java.util.function.Function;

/** What a command came to: its result, or a {@link Refusal}. Faults are exceptions instead. */
public sealed interface Outcome<R> {
  record Done<R>(R value) implements Outcome<R> {}

  record Refused<R>(Refusal refusal) implements Outcome<R> {}

  static <R> Outcome<R> done(R value) {
    return new Done<>(value);
  }

  static <R> Outcome<R> refused(Refusal refusal) {
    return new Refused<>(refusal);
  }

  default <T> T match(Function<R, T> ifDone, Function<Refusal, T> ifRefused) {
    return this instanceof Done<R> done
        ? ifDone.apply(done.value())
        : ifRefused.apply(((Refused<R>) this).refusal());
  }

  default boolean isRefusedWith(Refusal.Code code) {
    return this instanceof Refused<R> refused && refused.refusal().code() == code;
  }

  default <T> Outcome<T> flatMap(Function<R, Outcome<T>> next) {
    return match(next, Outcome::refused);
  }

  default <T> Outcome<T> map(Function<R, T> change) {
    return match(value -> done(change.apply(value)), Outcome::refused);
  }
}
