package dev.stockade.store.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what Lua's {@code struct.pack} and {@link Packer} wrote, front to back. */
public final class Unpacker {
  private static final byte[] NOTHING = {};

  private final byte[] bytes;
  private int position;

  public Unpacker(byte[] bytes) {
    this.bytes = bytes;
  }

  public boolean hasMore() {
    return position < bytes.length;
  }

  /** An unsigned, big-endian number of so many bytes. */
  public long number(int length) {
    long number = 0;
    for (int i = 0; i < length; i++) {
      number = (number << 8) | (bytes[position++] & 0xff);
    }
    return number;
  }

  /** A number of units, in six bytes. */
  public long count() {
    return number(6);
  }

  public boolean flag() {
    return number(1) == 1;
  }

  public double real() {
    return Double.longBitsToDouble(number(8));
  }

  public @Nullable Long limit() {
    long limit = count();
    return limit == 0 ? null : limit;
  }

  public Instant time() {
    return Instant.ofEpochMilli(count());
  }

  public @Nullable Instant optionalTime() {
    long millis = count();
    return millis == 0 ? null : Instant.ofEpochMilli(millis);
  }

  /** Text up to a NUL. */
  public String text() {
    int end = position;
    while (bytes[end] != 0) {
      end++;
    }
    String text = text(end - position);
    position++;
    return text;
  }

  public String text(int length) {
    position += length;
    return length == 0 ? "" : new String(bytes, position - length, length, UTF_8);
  }

  public @Nullable String optionalText() {
    String text = text();
    return text.isEmpty() ? null : text;
  }

  public byte[] bytes(int length) {
    position += length;
    return length == 0 ? NOTHING : Arrays.copyOfRange(bytes, position - length, position);
  }

  /** Bytes after their number, which takes {@code length} bytes. */
  public byte[] counted(int length) {
    return bytes((int) number(length));
  }

  public byte[] rest() {
    return bytes(bytes.length - position);
  }

  /** A two-byte count, then that many entries. */
  public <T> List<T> list(Supplier<T> entry) {
    return Stream.generate(entry).limit(number(2)).toList();
  }
}
