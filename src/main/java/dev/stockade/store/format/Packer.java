package dev.stockade.store.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes what Lua's {@code struct.unpack} and {@link Unpacker} read. Numbers are big-endian. */
public final class Packer {
  private byte[] bytes = new byte[96];
  private int size;

  /** An unsigned number in so many bytes. */
  public Packer number(int length, long number) {
    int at = reserve(length);
    for (int shift = 8 * (length - 1); shift >= 0; shift -= 8) {
      bytes[at++] = (byte) (number >> shift);
    }
    return this;
  }

  /** A number of units, in six bytes. */
  public Packer count(long units) {
    return number(6, units);
  }

  public Packer flag(boolean flag) {
    return number(1, flag ? 1 : 0);
  }

  public Packer real(double number) {
    return number(8, Double.doubleToLongBits(number));
  }

  /** No limit is stored as 0. */
  public Packer limit(@Nullable Long limit) {
    return count(limit == null ? 0 : limit);
  }

  /** Text and a NUL. Null is stored as no text. */
  public Packer text(@Nullable String text) {
    return (text == null ? this : bare(text)).number(1, 0);
  }

  /** Text with nothing to end it. */
  public Packer bare(String text) {
    return bytes(text.getBytes(UTF_8));
  }

  public Packer bytes(byte[] more) {
    int at = reserve(more.length);
    System.arraycopy(more, 0, bytes, at, more.length);
    return this;
  }

  /** Bytes after their number, which takes {@code length} bytes. */
  public Packer counted(int length, byte[] more) {
    return number(length, more.length).bytes(more);
  }

  /** A two-byte count, then the entries. */
  public <T> Packer list(List<T> entries, BiConsumer<Packer, T> write) {
    number(2, entries.size());
    entries.forEach(entry -> write.accept(this, entry));
    return this;
  }

  /** A named field, as lua/lib/format/fields.lua has them. Null is left out. */
  public Packer field(String name, byte @Nullable [] value) {
    return value == null ? this : text(name).counted(4, value);
  }

  public Packer field(String name, @Nullable String value) {
    return value == null ? this : field(name, value.getBytes(UTF_8));
  }

  public Packer field(String name, @Nullable Long value) {
    return value == null ? this : field(name, value.toString());
  }

  public Packer field(String name, boolean isSet) {
    return isSet ? field(name, "") : this;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  private int reserve(int length) {
    size += length;
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    return size - length;
  }
}
