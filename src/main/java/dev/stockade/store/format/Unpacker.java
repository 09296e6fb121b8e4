package dev.stockade.store.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what Lua's {@code struct.pack} wrote, front to back. */
public final class Unpacker {
  private final byte[] bytes;
  private int position;

  public Unpacker(byte[] bytes) {
    this.bytes = bytes;
  }

  public boolean hasMore() {
    return position < bytes.length;
  }

  /** A number of units, in six bytes. */
  public long count() {
    return number(6);
  }

  /** Text up to a NUL. */
  public String text() {
    String text = text(lengthOfText());
    position++;
    return text;
  }

  String text(int length) {
    position += length;
    return length == 0 ? "" : new String(bytes, position - length, length, UTF_8);
  }

  @Nullable String optionalText() {
    String text = text();
    return text.isEmpty() ? null : text;
  }

  /** An unsigned, big-endian number of so many bytes. */
  long number(int size) {
    long number = 0;
    for (int i = 0; i < size; i++) {
      number = (number << 8) | (bytes[position++] & 0xff);
    }
    return number;
  }

  boolean flag() {
    return number(1) == 1;
  }

  double real() {
    return Double.longBitsToDouble(number(8));
  }

  @Nullable Long limit() {
    long limit = count();
    return limit == 0 ? null : limit;
  }

  Instant time() {
    return Instant.ofEpochMilli(count());
  }

  @Nullable Instant optionalTime() {
    long millis = count();
    return millis == 0 ? null : Instant.ofEpochMilli(millis);
  }

  /** A two-byte count, then that many entries. */
  <T> List<T> list(Supplier<T> entry) {
    return Stream.generate(entry).limit(number(2)).toList();
  }

  /** All that is left. A value in format 1 has none. */
  Map<String, String> fields() {
    return NamedFields.decode(text(bytes.length - position));
  }

  Unpacker skip(int length) {
    position += length;
    return this;
  }

  Unpacker skipTexts(int count) {
    for (int i = 0; i < count; i++) {
      skip(lengthOfText() + 1);
    }
    return this;
  }

  private int lengthOfText() {
    int end = position;
    while (bytes[end] != 0) {
      end++;
    }
    return end - position;
  }
}
