package dev.stockade.audit;

import dev.stockade.async.Loop;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.SaleCalls;
import dev.stockade.store.Setup;
import dev.stockade.store.Snapshot;
import dev.stockade.store.Steps;
import dev.stockade.store.format.StoredRecord;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Speaks to audit/read.lua, a paced step at a time. What it reads, no failover takes back. */
final class SaleReader {
  static final String RECORDS = "records";
  static final String OWNERS = "owners";
  static final int MOST_ARGUMENTS = 1_000;
  private static final Script READ = Script.load("audit/read");
  private static final int LEAST_SCAN_COUNT = 10;
  private static final long SCAN_BYTES = 256 * 1024;

  /** Ends the audit, because the sale has gone or was replaced. */
  static final class RefusedException extends RuntimeException {
    final transient Refusal refusal;

    RefusedException(Refusal refusal) {
      super(null, null, false, false);
      this.refusal = refusal;
    }
  }

  /** An entry of a hash. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Field(byte[] name, byte[] value) {}

  private final SaleCalls calls;
  private final Steps steps;
  private Setup setup;
  private long seq;

  SaleReader(SaleCalls calls, Snapshot start, Steps steps) {
    this.calls = calls;
    this.steps = steps;
    setup = start.setup();
    seq = start.seq();
  }

  Setup setup() {
    return setup;
  }

  /** The feed's last event at the latest read. */
  long seq() {
    return seq;
  }

  /** Null for a value that is empty or cannot be decoded. */
  @Nullable StoredRecord decode(String id, byte[] record) {
    try {
      return record.length == 0 ? null : StoredRecord.decode(id, record, setup.catalogue());
    } catch (RuntimeException damaged) {
      return null;
    }
  }

  Future<Response> read(String reader, Consumer<Request> arguments) {
    return steps
        .next()
        .compose(
            next ->
                calls.runWithSetup(
                    READ,
                    setup.sale(),
                    Durability.DURABLE,
                    current -> request -> arguments.accept(request.arg(reader)),
                    next))
        .map(
            outcome ->
                outcome
                    .flatMap(this::accept)
                    .match(
                        answer -> answer,
                        refusal -> {
                          throw new RefusedException(refusal);
                        }));
  }

  /**
   * Passes on a hash's entries, some at a time, while the visitor answers true. An entry can come
   * twice.
   */
  Future<Void> scan(String hash, Function<List<Field>, Future<Boolean>> visitor) {
    var position =
        new Object() {
          String cursor = "0";
          long count = LEAST_SCAN_COUNT;
        };
    return Loop.whileTrue(
        () ->
            read("scan", request -> request.arg(hash).arg(position.cursor).arg(position.count))
                .compose(
                    reply -> {
                      List<Field> fields = new ArrayList<>();
                      long bytes = 1;
                      for (Iterator<Response> all = reply.get(1).iterator(); all.hasNext(); ) {
                        Field field = new Field(all.next().toBytes(), all.next().toBytes());
                        fields.add(field);
                        bytes += field.value().length;
                      }
                      position.cursor = reply.get(0).toString();
                      // A value can be a thousand times its usual size.
                      position.count =
                          Math.max(
                              LEAST_SCAN_COUNT,
                              Math.min(
                                  Math.min(MOST_ARGUMENTS, 4 * position.count),
                                  position.count * SCAN_BYTES / bytes));
                      return visitor
                          .apply(fields)
                          .map(goesOn -> goesOn && !position.cursor.equals("0"));
                    }));
  }

  /**
   * Reads the value for each subject in a hash, which is empty if there is none. See {@link #ask}.
   */
  <T> Future<Void> fetch(
      String hash,
      Deque<T> subjects,
      Function<T, byte[]> field,
      Supplier<Future<?>> afterRead,
      BiConsumer<T, Response> visitor) {
    return ask("fields", List.of(hash), subjects, field, afterRead, visitor);
  }

  /**
   * Asks a reader about each subject, in as many calls as that takes, until none is left. {@code
   * afterRead} runs between each call and the visits of its answers.
   */
  <T> Future<Void> ask(
      String reader,
      List<String> firstArguments,
      Deque<T> subjects,
      Function<T, byte[]> argument,
      Supplier<Future<?>> afterRead,
      BiConsumer<T, Response> visitor) {
    if (subjects.isEmpty()) {
      return Future.succeededFuture();
    }
    Consumer<Request> arguments =
        request -> {
          firstArguments.forEach(request::arg);
          subjects.stream().limit(MOST_ARGUMENTS).map(argument).forEach(request::arg);
        };
    return Loop.whileTrue(
        () ->
            read(reader, arguments)
                .compose(
                    answers ->
                        afterRead
                            .get()
                            .map(
                                done -> {
                                  answers.forEach(
                                      answer -> visitor.accept(subjects.remove(), answer));
                                  return !subjects.isEmpty();
                                })));
  }

  private Outcome<Response> accept(SaleCalls.Reply reply) {
    if (!reply.setup().createdAt().equals(setup.createdAt())) {
      return Outcome.refused(Refusal.SALE_REPLACED);
    }
    setup = reply.setup();
    return reply.orRefusal(
        response -> {
          seq = response.get(3).toLong();
          return response.get(4);
        });
  }
}
