package dev.stockade.http.purchase;

import static java.util.Objects.requireNonNull;

import dev.stockade.auth.Guard;
import dev.stockade.auth.Permission;
import dev.stockade.bus.InventoryClient;
import dev.stockade.fault.Deadline;
import dev.stockade.http.load.Admission;
import dev.stockade.http.load.AdmissionSlots;
import dev.stockade.http.load.RequestRecorder;
import dev.stockade.http.route.AuditLog;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Limits;
import dev.stockade.json.BatchInput;
import dev.stockade.json.Fields;
import dev.stockade.json.JsonOutput;
import dev.stockade.tracing.Timeline;
import io.vertx.core.Completable;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs many {@link PurchaseOperation}s from one HTTP request, for one event loop. Each entry has
 * its own permission check, admission slot, validation, metrics and result, as if it came alone.
 */
final class BatchEndpoint implements Route.Endpoint {
  private static final int BODY_LIMIT = 1024 * 1024;
  private static final List<String> FIELDS = List.of("action", "key", "body", "id");
  private static final List<String> FIELDS_WITHOUT_ID = List.of("action", "key", "body");

  private final Map<String, PurchaseOperation> operations = new LinkedHashMap<>();
  private final Admission admission;
  private final RequestRecorder recorder;

  BatchEndpoint(Admission admission, RequestRecorder recorder) {
    this.admission = admission;
    this.recorder = recorder;
    PurchaseOperations.ALL.forEach(operation -> operations.put(operation.action(), operation));
  }

  Route route() {
    return new Route(
        "sendBatch",
        HttpMethod.POST,
        "/v1/sales/:sale/batch",
        Permission.IDENTIFY,
        Pool.BATCHES,
        BODY_LIMIT,
        this);
  }

  @Override
  public Future<Reply> answer(Exchange exchange) {
    exchange.refuseQuery();
    List<BatchInput.Entry> entries =
        BatchInput.read(exchange.body(), Limits.BATCH_ENTRIES, PurchaseOperation.BODY_LIMIT);
    return new Batch(exchange).run(entries);
  }

  /** One batch on its way. */
  private final class Batch {
    private final Exchange exchange;
    private final String sale;
    private final AdmissionSlots slots = requireNonNull(admission.slotsOf(PurchaseOperation.POOL));
    private final InventoryClient.Group commands;
    private final List<Result> results = new ArrayList<>();
    private final Promise<Void> allAnswered = Promise.promise();
    private final @Nullable Timeline ofBatch;
    private int unanswered;

    Batch(Exchange exchange) {
      this.exchange = exchange;
      ofBatch = exchange.deadline().timeline();
      sale = requireNonNull(exchange.http().pathParam("sale"));
      commands = exchange.inventory().group();
    }

    Future<Reply> run(List<BatchInput.Entry> entries) {
      unanswered = entries.size();
      for (BatchInput.Entry entry : entries) {
        Result result = new Result();
        results.add(result);
        try {
          start(entry, result).onComplete(result);
        } catch (RuntimeException e) {
          result.complete(null, e);
        }
      }
      commands.send();
      return allAnswered.future().map(done -> reply());
    }

    private Future<Reply> start(BatchInput.Entry entry, Result result) {
      Fields fields = entry.fields().get();
      PurchaseOperation operation = operations.get(fields.text("action"));
      if (operation == null) {
        throw fields.invalid("action", "must be one of " + String.join(", ", operations.keySet()));
      }
      result.operationId = operation.operationId();
      Guard.authorize(exchange.caller(), operation.permission(), sale);
      if (entry.isBodyTooLarge()) {
        throw Problem.bodyOver(PurchaseOperation.BODY_LIMIT);
      }
      result.hasSlot = slots.enter(sale);
      if (!result.hasSlot) {
        throw Problem.overloaded();
      }
      fields.only(operation.takesId() ? FIELDS : FIELDS_WITHOUT_ID);
      Deadline deadline = exchange.deadline().recordedIn(result.timeline);
      return operation
          .handler()
          .apply(new BatchEntry(exchange, deadline, commands, fields, entry.body()));
    }

    private Reply reply() {
      long nanos = System.nanoTime() - exchange.deadline().start();
      for (Result result : results) {
        recorder.answered(result.operationId, PurchaseOperation.POOL, result.reply(), nanos);
        if (ofBatch != null && result.timeline != null) {
          ofBatch.addEntry(
              result.operationId, result.reply().status(), result.reply().code(), result.timeline);
        }
        AuditLog.record(result.operationId, exchange.http(), exchange.caller(), result.reply());
      }
      return Reply.json(
          200, out -> out.objects("results", results, result -> write(out, result.reply())));
    }

    private static void write(JsonOutput out, Reply reply) {
      out.number("status", reply.status()).embed("body", reply.body());
      String retryAfter = reply.headers().get(Reply.RETRY_AFTER);
      if (retryAfter != null) {
        out.number("retryAfter", Long.parseLong(retryAfter));
      }
    }

    /** What one entry came to. */
    private final class Result implements Completable<Reply> {
      String operationId = RequestRecorder.NO_ROUTE;
      final @Nullable Timeline timeline = ofBatch == null ? null : new Timeline();
      boolean hasSlot;
      private @Nullable Reply reply;

      @Override
      public void complete(@Nullable Reply answer, @Nullable Throwable failure) {
        reply = failure == null ? answer : Problems.of(failure);
        if (hasSlot) {
          slots.leave(sale, 0);
        }
        if (--unanswered == 0) {
          allAnswered.complete();
        }
      }

      Reply reply() {
        return requireNonNull(reply);
      }
    }
  }
}
