package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.MultiMap;
import io.vertx.core.json.JsonObject;
import java.util.List;

/** An HTTP response. */
public record Answer(int status, MultiMap headers, String body) {
  public JsonObject json() {
    return new JsonObject(body);
  }

  public String text(String member) {
    return json().getString(member);
  }

  public List<JsonObject> objects(String member) {
    return json().getJsonArray(member).stream().map(JsonObject.class::cast).toList();
  }

  /** The status and any problem's code, such as {@code 201} or {@code 409 sold-out}. */
  public String outcome() {
    return status < 400 ? Integer.toString(status) : status + " " + text("code");
  }

  /** Asserts the outcome, and returns this answer. */
  public Answer expect(String outcome) {
    assertThat(outcome()).as(body).isEqualTo(outcome);
    return this;
  }
}
