package dev.stockade.http;

import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;

/**
 * One operation of the API. There is no way to add a route without saying who may call it.
 *
 * @param operationId its name in openapi.yaml, and in the metrics
 * @param path in the router's syntax, such as {@code /v1/sales/:sale}
 */
record Route(
    String operationId,
    HttpMethod method,
    String path,
    Access access,
    int bodyLimit,
    Endpoint endpoint) {
  static final int SMALL_BODY = 128 * 1024;
  static final int LARGE_BODY = 4 * 1024 * 1024;

  /** It may throw or fail: either becomes a problem response. */
  interface Endpoint {
    Future<Reply> answer(Exchange exchange);
  }

  Route(String operationId, HttpMethod method, String path, Access access, Endpoint endpoint) {
    this(operationId, method, path, access, SMALL_BODY, endpoint);
  }

  /** Probes and scrapes must be answered when the service is at its busiest. */
  boolean countsAsLoad() {
    return path.startsWith("/v1/");
  }
}
