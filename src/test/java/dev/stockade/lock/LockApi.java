package dev.stockade.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** One lock, through one instance. */
record LockApi(Api api, String name) {
  /** A TTL that no test outlasts. */
  static final long LONG = 600_000;

  static LockApi fresh(Api api) {
    return new LockApi(api, "lock-" + Ids.random());
  }

  static long fence(Answer grant) {
    return grant.expect("200").json().getLong("fence");
  }

  static long validMillis(Answer grant) {
    return grant.expect("200").json().getLong("validMillis");
  }

  LockApi through(Api other) {
    return new LockApi(other, name);
  }

  String path() {
    return "/v1/locks/" + name;
  }

  /** The key that holds it, under the default prefix. */
  String key() {
    return new LockKeys("stockade").lock(name);
  }

  Answer acquire(String token) {
    return acquire(token, LONG, 0).await();
  }

  Future<Answer> acquire(String token, long ttlMillis, long waitMillis) {
    JsonObject body =
        JsonObject.of("token", token, "ttlMillis", ttlMillis, "waitMillis", waitMillis);
    return api.send(HttpMethod.POST, path() + "/acquire", body);
  }

  Future<Answer> await(String token) {
    return acquire(token, LONG, 60_000);
  }

  /** Starts to wait, and returns once the instance has put it in line. */
  Future<Answer> queue(String token) {
    int before = waiters();
    Future<Answer> answer = await(token);
    awaitWaiters(before + 1);
    return answer;
  }

  /** Sends on a socket that the test controls, with the name's bytes unescaped. */
  Socket postRaw(String action, JsonObject body) throws IOException {
    String request =
        "POST %s/%s HTTP/1.0\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(path(), action, body.toBuffer().length(), body);
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), api.port());
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  Answer renew(String token, long ttlMillis) {
    return api.post(path() + "/renew", JsonObject.of("token", token, "ttlMillis", ttlMillis));
  }

  boolean release(String token) {
    return releaseSoon(token).await().expect("200").json().getBoolean("released");
  }

  Future<Answer> releaseSoon(String token) {
    return api.send(HttpMethod.POST, path() + "/release", JsonObject.of("token", token));
  }

  Answer get() {
    return api.get(path());
  }

  boolean isHeld() {
    return get().expect("200").json().getBoolean("held");
  }

  void awaitWaiters(int count) {
    Wait.until(count + " waiters", () -> waiters() == count);
  }

  private int waiters() {
    return api.get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith("stockade_lock_waiters "))
        .map(line -> (int) Double.parseDouble(line.substring(line.indexOf(' '))))
        .findFirst()
        .orElseThrow();
  }
}
