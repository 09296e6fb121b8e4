package dev.stockade.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpResponse;
import java.util.Optional;

/** What one attempt showed. */
sealed interface Reply {
  record Success(JsonNode body) implements Reply {}

  record Failure(Kind kind, Problem problem) implements Reply {}

  enum Kind {
    /** The service understood, and said no. */
    REFUSED,
    /** The request, the key or the URL is wrong. */
    REJECTED,
    NOT_DONE,
    MAYBE_DONE
  }

  /** Whether the request arrived and was turned down, so that sending it again would not help. */
  default boolean isTurnedDown() {
    return this instanceof Failure failure
        && (failure.kind() == Kind.REFUSED || failure.kind() == Kind.REJECTED);
  }

  static Reply of(HttpResponse<byte[]> response) {
    return of(
        response.statusCode(),
        Json.parse(response.body()),
        response.headers().firstValue("Retry-After"));
  }

  static Reply of(int status, JsonNode body, Optional<String> retryAfter) {
    if (status == 204 || (status / 100 == 2 && body.isObject())) {
      return new Success(body);
    }
    Problem problem = Problem.answered(status, body, retryAfter);
    return new Failure(kind(problem, body.path("code").isTextual()), problem);
  }

  static Reply of(Endpoints.Endpoint endpoint, Throwable failure) {
    boolean neverSent =
        failure instanceof ConnectException || failure instanceof HttpConnectTimeoutException;
    Problem problem =
        Problem.unanswered("No answer from " + endpoint.url() + ": " + failure, failure);
    return new Failure(neverSent ? Kind.NOT_DONE : Kind.MAYBE_DONE, problem);
  }

  private static Kind kind(Problem problem, boolean fromStockade) {
    return switch (problem.status()) {
      case 404, 409, 422 -> fromStockade ? Kind.REFUSED : Kind.REJECTED;
      case 403 -> problem.code().equals(Problem.WRONG_TOKEN) ? Kind.REFUSED : Kind.REJECTED;
      case 408, 429 -> Kind.NOT_DONE;
      // A proxy also says 503 when its connection broke after it had passed the request on.
      case 503 -> fromStockade ? Kind.NOT_DONE : Kind.MAYBE_DONE;
      default ->
          problem.status() >= 300 && problem.status() < 500 ? Kind.REJECTED : Kind.MAYBE_DONE;
    };
  }
}
