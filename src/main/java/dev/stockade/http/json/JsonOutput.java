package dev.stockade.http.json;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.vertx.core.buffer.Buffer;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the members of JSON objects, with no tree in between. Names are the code's own, so only
 * values are escaped, where a generator would scan both.
 */
public final class JsonOutput {
  /** Writes one object's members. */
  public interface Members {
    void write(JsonOutput out);
  }

  private static final int MOST_SPARE_CHARACTERS = 4_096;
  // Reusing it saves each answer as much memory as the buffer's copy of its bytes takes.
  private static final ThreadLocal<@Nullable StringBuilder> spare = new ThreadLocal<>();

  private final StringBuilder json;
  private boolean needsComma;

  private JsonOutput(StringBuilder json) {
    this.json = json;
  }

  public static Buffer object(Members members) {
    StringBuilder json = requireNonNullElseGet(spare.get(), () -> new StringBuilder(512));
    spare.set(null); // Members may write an object of their own.
    JsonOutput out = new JsonOutput(json).open('{');
    members.write(out);
    Buffer bytes = Buffer.buffer(out.close('}').json.toString());
    if (json.capacity() <= MOST_SPARE_CHARACTERS) {
      json.setLength(0);
      spare.set(json);
    }
    return bytes;
  }

  public JsonOutput text(String name, @Nullable String value) {
    if (value == null) {
      member(name).append("null");
    } else if (isPlain(value)) {
      member(name).append('"').append(value).append('"');
    } else {
      JsonStringEncoder.getInstance().quoteAsString(value, member(name).append('"'));
      json.append('"');
    }
    return this;
  }

  public JsonOutput number(String name, long value) {
    member(name).append(value);
    return this;
  }

  public JsonOutput optionalNumber(String name, @Nullable Long value) {
    return value == null ? text(name, null) : number(name, value);
  }

  public JsonOutput flag(String name, boolean value) {
    member(name).append(value);
    return this;
  }

  public JsonOutput time(String name, @Nullable Instant value) {
    if (value == null) {
      return text(name, null);
    }
    member(name).append('"').append(Times.format(value)).append('"');
    return this;
  }

  public JsonOutput object(String name, Members members) {
    member(name);
    members.write(open('{'));
    return close('}');
  }

  /** An array with an object for each entry, whose members {@code members} writes. */
  public <T> JsonOutput objects(String name, Iterable<T> entries, Consumer<T> members) {
    member(name);
    open('[');
    for (T entry : entries) {
      separate();
      open('{');
      members.accept(entry);
      close('}');
    }
    return close(']');
  }

  public JsonOutput texts(String name, List<String> values) {
    member(name);
    open('[');
    for (String value : values) {
      separate();
      JsonStringEncoder.getInstance().quoteAsString(value, json.append('"'));
      json.append('"');
    }
    return close(']');
  }

  /** Sentences on what a caller may not have meant. With none, the member is left out. */
  public JsonOutput warnings(List<String> sentences) {
    return sentences.isEmpty() ? this : texts("warnings", sentences);
  }

  private StringBuilder member(String name) {
    separate();
    return json.append('"').append(name).append("\":");
  }

  private void separate() {
    if (needsComma) {
      json.append(',');
    }
    needsComma = true;
  }

  private JsonOutput open(char bracket) {
    json.append(bracket);
    needsComma = false;
    return this;
  }

  private JsonOutput close(char bracket) {
    json.append(bracket);
    needsComma = true;
    return this;
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        return false;
      }
    }
    return true;
  }
}
