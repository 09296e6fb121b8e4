package dev.stockade.http.route;

import dev.stockade.auth.Caller;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.json.Fields;
import io.vertx.core.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an operation needs of a request, whether it came alone or as an entry of a batch. */
public interface ApiRequest {
  Caller caller();

  /** The sale's id, checked. */
  String sale();

  /** The purchase's id, as it was sent. */
  String purchaseId();

  Fields json();

  @Nullable String idempotencyKey();

  /** What goes before a path that the public will open. It may be empty. */
  String publicUrl();

  /** Runs a command, within this request's deadline. */
  <R> Future<Outcome<R>> ask(Command<R> command);

  /** Answers with the command's refusal, or with what {@code ifDone} makes of its result. */
  default <R> Future<Reply> ask(Command<R> command, Function<R, Reply> ifDone) {
    return ask(command).map(outcome -> outcome.match(ifDone, RefusalReplies::of));
  }
}
