package dev.stockade.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the members of JSON objects straight to bytes, with no tree in between. */
final class JsonOutput {
  private static final JsonFactory JSON = new JsonFactory();

  /** Writes one object's members. */
  interface Members {
    void write(JsonOutput out);
  }

  private interface Step {
    void run() throws IOException;
  }

  private final JsonGenerator json;

  private JsonOutput(JsonGenerator json) {
    this.json = json;
  }

  static Buffer object(Members members) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      json.writeStartObject();
      members.write(new JsonOutput(json));
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Buffer.buffer(bytes.toByteArray());
  }

  JsonOutput text(String name, @Nullable String value) {
    return write(() -> json.writeStringField(name, value));
  }

  JsonOutput number(String name, long value) {
    return write(() -> json.writeNumberField(name, value));
  }

  JsonOutput optionalNumber(String name, @Nullable Long value) {
    return value == null ? text(name, null) : number(name, value);
  }

  JsonOutput flag(String name, boolean value) {
    return write(() -> json.writeBooleanField(name, value));
  }

  JsonOutput time(String name, @Nullable Instant value) {
    return text(name, value == null ? null : Times.format(value));
  }

  JsonOutput object(String name, Members members) {
    return write(
        () -> {
          json.writeObjectFieldStart(name);
          members.write(this);
          json.writeEndObject();
        });
  }

  /** An array with an object for each entry, whose members {@code members} writes. */
  <T> JsonOutput objects(String name, Iterable<T> entries, Consumer<T> members) {
    return write(
        () -> {
          json.writeArrayFieldStart(name);
          for (T entry : entries) {
            json.writeStartObject();
            members.accept(entry);
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  private JsonOutput write(Step step) {
    try {
      step.run();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
