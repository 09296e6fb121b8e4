package dev.stockade.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what Lua's {@code struct.pack} wrote, front to back. */
final class Unpacker {
  private final ByteBuffer bytes;

  Unpacker(byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes);
  }

  boolean hasMore() {
    return bytes.hasRemaining();
  }

  /** An unsigned, big-endian number of so many bytes. */
  long number(int size) {
    long number = 0;
    for (int i = 0; i < size; i++) {
      number = (number << 8) | (bytes.get() & 0xff);
    }
    return number;
  }

  boolean flag() {
    return bytes.get() == 1;
  }

  double real() {
    return bytes.getDouble();
  }

  @Nullable Long limit() {
    long limit = number(6);
    return limit == 0 ? null : limit;
  }

  Instant time() {
    return Instant.ofEpochMilli(number(6));
  }

  @Nullable Instant optionalTime() {
    long millis = number(6);
    return millis == 0 ? null : Instant.ofEpochMilli(millis);
  }

  String text(int length) {
    String text = new String(bytes.array(), bytes.position(), length, UTF_8);
    bytes.position(bytes.position() + length);
    return text;
  }

  /** Text up to a NUL. */
  String text() {
    int length = 0;
    while (bytes.get(bytes.position() + length) != 0) {
      length++;
    }
    String text = text(length);
    bytes.get();
    return text;
  }

  @Nullable String optionalText() {
    String text = text();
    return text.isEmpty() ? null : text;
  }

  /** A two-byte count, then that many entries. */
  <T> List<T> list(Supplier<T> entry) {
    return Stream.generate(entry).limit(number(2)).toList();
  }
}
