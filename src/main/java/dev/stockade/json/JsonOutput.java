package dev.stockade.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.vertx.core.buffer.Buffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the members of JSON objects, with no tree in between. Names are the code's own, so only
 * values are escaped. Jackson's generator scans both, and made an entry of a batch cost the event
 * loop about a fifth more.
 */
public final class JsonOutput {
  /** Writes one object's members. */
  public interface Members {
    void write(JsonOutput out);
  }

  private static final int MOST_SPARE_BYTES = 256 * 1024;
  private static final int MOST_BYTES_OF_A_NUMBER = 20;
  // So that an answer allocates nothing but its buffer.
  private static final ThreadLocal<JsonOutput> spare = ThreadLocal.withInitial(JsonOutput::new);

  private byte[] json = new byte[1_024];
  private int size;
  private boolean needsComma;

  private JsonOutput() {}

  public static Buffer object(Members members) {
    // Members may write an object of their own.
    JsonOutput out = spare.get();
    if (out.size > 0) {
      out = new JsonOutput();
    }
    try {
      members.write(out.open('{'));
      out.close('}');
      return Buffer.buffer(out.size).appendBytes(out.json, 0, out.size);
    } finally {
      out.size = 0;
      if (out.json.length > MOST_SPARE_BYTES) {
        spare.remove();
      }
    }
  }

  public JsonOutput text(String name, @Nullable String value) {
    return value == null ? member(name).ascii("null") : member(name).quoted(value);
  }

  public JsonOutput number(String name, long value) {
    int start = member(name).reserve(MOST_BYTES_OF_A_NUMBER);
    size = NumberOutput.outputLong(value, json, start);
    return this;
  }

  public JsonOutput optionalNumber(String name, @Nullable Long value) {
    return value == null ? text(name, null) : number(name, value);
  }

  public JsonOutput flag(String name, boolean value) {
    return member(name).ascii(value ? "true" : "false");
  }

  public JsonOutput time(String name, @Nullable Instant value) {
    if (value == null) {
      return text(name, null);
    }
    return member(name).quotedAscii(Times.format(value));
  }

  public JsonOutput object(String name, Members members) {
    member(name);
    members.write(open('{'));
    return close('}');
  }

  /** A value that is JSON already. */
  public JsonOutput embed(String name, Buffer value) {
    int start = member(name).reserve(value.length());
    value.getBytes(json, start);
    return this;
  }

  /** An array with an object for each entry, whose members {@code members} writes. */
  public <T> JsonOutput objects(String name, Iterable<T> entries, Consumer<T> members) {
    return member(name).array(entries, members);
  }

  /** An array with such an array of objects for each list. */
  public <T> JsonOutput arraysOfObjects(String name, List<List<T>> lists, Consumer<T> members) {
    member(name).open('[');
    for (List<T> entries : lists) {
      separate();
      array(entries, members);
    }
    return close(']');
  }

  private <T> JsonOutput array(Iterable<T> entries, Consumer<T> members) {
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
      quoted(value);
    }
    return close(']');
  }

  /** Sentences on what a caller may not have meant. With none, the member is left out. */
  public JsonOutput warnings(List<String> sentences) {
    return sentences.isEmpty() ? this : texts("warnings", sentences);
  }

  private JsonOutput member(String name) {
    separate();
    return quotedAscii(name).put(':');
  }

  private void separate() {
    if (needsComma) {
      put(',');
    }
    needsComma = true;
  }

  private JsonOutput open(char bracket) {
    needsComma = false;
    return put(bracket);
  }

  private JsonOutput close(char bracket) {
    needsComma = true;
    return put(bracket);
  }

  private JsonOutput quoted(String text) {
    return isPlain(text) ? quotedAscii(text) : put('"').escaped(text).put('"');
  }

  private JsonOutput quotedAscii(String text) {
    int start = reserve(text.length() + 2);
    json[start] = '"';
    json[start + text.length() + 1] = '"';
    return copy(text, start + 1);
  }

  private JsonOutput escaped(String text) {
    byte[] bytes = new String(JsonStringEncoder.getInstance().quoteAsString(text)).getBytes(UTF_8);
    int start = reserve(bytes.length);
    System.arraycopy(bytes, 0, json, start, bytes.length);
    return this;
  }

  private JsonOutput ascii(String text) {
    return copy(text, reserve(text.length()));
  }

  @SuppressWarnings("deprecation") // It is right for ASCII, and the only way that makes no copy.
  private JsonOutput copy(String ascii, int start) {
    ascii.getBytes(0, ascii.length(), json, start);
    return this;
  }

  private JsonOutput put(char sign) {
    int at = reserve(1);
    json[at] = (byte) sign;
    return this;
  }

  /** Answers where the bytes go. It may replace the array. */
  private int reserve(int bytes) {
    int start = size;
    size = start + bytes;
    if (size > json.length) {
      json = Arrays.copyOf(json, 2 * size);
    }
    return start;
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        return false;
      }
    }
    return true;
  }
}
