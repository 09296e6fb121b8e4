package dev.stockade.http;

import dev.stockade.http.load.AdmissionSlots;
import dev.stockade.http.route.Problem;
import io.vertx.core.buffer.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Collects one request's body, within its route's limit and its pool's memory. It holds the slot.
 */
final class RequestBody {
  private final int limit;
  private final AdmissionSlots slots;
  private final String sale;
  private @Nullable Buffer bytes;
  private int received;

  private RequestBody(int limit, AdmissionSlots slots, String sale) {
    this.limit = limit;
    this.slots = slots;
    this.sale = sale;
  }

  /** Takes an admission slot, or throws the 503. */
  static RequestBody admit(int limit, AdmissionSlots slots, String sale) {
    if (!slots.enter(sale)) {
      throw Problem.overloaded();
    }
    return new RequestBody(limit, slots, sale);
  }

  void append(Buffer chunk) {
    if (received + chunk.length() > limit) {
      throw Problem.bodyOver(limit);
    }
    if (!slots.receive(chunk.length(), received)) {
      throw Problem.overloaded();
    }
    received += chunk.length();
    bytes = bytes == null ? chunk : bytes.appendBuffer(chunk);
  }

  /** Hands the bytes over. They still count against the pool until {@link #release}. */
  Buffer take() {
    Buffer whole = bytes == null ? Buffer.buffer() : bytes;
    bytes = null;
    return whole;
  }

  /** Gives back the slot and the memory. Call it once. */
  void release() {
    slots.leave(sale, received);
  }
}
