package dev.stockade.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Requests for one sale as the batch route takes them, and what its answer means for each. */
final class Batch {
  static final int MAX_ENTRIES = 500;
  private static final int MAX_BYTES = 1 << 20;

  /** How a batch names a request. {@code id} is the purchase, which a buy does not have yet. */
  record Entry(String salePath, String action, @Nullable String id) {}

  private final List<QueuedRequest> members = new ArrayList<>();
  private final StringJoiner body = new StringJoiner(",", "{\"requests\":[", "]}");
  private int bytes = body.length();

  private Batch() {}

  /** Packs the requests, in order, into as few batches as the route's limits allow. */
  static List<Batch> pack(List<QueuedRequest> requests) {
    List<Batch> batches = new ArrayList<>();
    Batch last = null;
    for (QueuedRequest queued : requests) {
      String entry = entryOf(queued.request);
      int size = entry.getBytes(UTF_8).length + ",".length();
      if (last == null || last.members.size() == MAX_ENTRIES || last.bytes + size > MAX_BYTES) {
        last = new Batch();
        batches.add(last);
      }
      last.members.add(queued);
      last.body.add(entry);
      last.bytes += size;
    }
    return batches;
  }

  List<QueuedRequest> members() {
    return members;
  }

  Request request(String salePath) {
    return new Request(
        "POST", salePath + "/batch", body.toString(), true, null, Duration.ZERO, null, null);
  }

  /** A reply for each member. If the batch failed or may have been done, so it is with each. */
  List<Reply> split(Reply whole) {
    if (!(whole instanceof Reply.Success success)) {
      return Collections.nCopies(members.size(), whole);
    }
    JsonNode results = success.body().path("results");
    if (!results.isArray() || results.size() != members.size()) {
      Problem problem = Problem.unanswered("The batch's answer does not fit its requests", null);
      return split(new Reply.Failure(Reply.Kind.MAYBE_DONE, problem));
    }
    return results.valueStream().map(Batch::replyOf).toList();
  }

  private static Reply replyOf(JsonNode result) {
    return Reply.of(
        result.path("status").asInt(),
        result.path("body"),
        Optional.ofNullable(result.get("retryAfter")).map(JsonNode::asText));
  }

  /** Joins texts, because the body is JSON text already. */
  private static String entryOf(Request request) {
    Entry entry = Objects.requireNonNull(request.entry());
    return "{\"action\":"
        + quoted(entry.action())
        + (entry.id() == null ? "" : ",\"id\":" + quoted(entry.id()))
        + (request.idempotencyKey() == null ? "" : ",\"key\":" + quoted(request.idempotencyKey()))
        + (request.body() == null ? "" : ",\"body\":" + request.body())
        + "}";
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder(text.length() + 2).append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, json);
    return json.append('"').toString();
  }
}
