package dev.stockade.store.format;

import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes what Lua's {@code struct.unpack} and {@link Unpacker} read. */
final class Packer {
  private final Buffer bytes = Buffer.buffer();

  Packer number(int size, long number) {
    for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) {
      bytes.appendByte((byte) (number >> shift));
    }
    return this;
  }

  Packer count(long units) {
    return number(6, units);
  }

  Packer fields(NamedFields fields) {
    bytes.appendString(fields.encoded());
    return this;
  }

  Packer real(double number) {
    bytes.appendDouble(number);
    return this;
  }

  Packer limit(@Nullable Long limit) {
    return count(limit == null ? 0 : limit);
  }

  Packer text(String text) {
    bytes.appendString(text).appendByte((byte) 0);
    return this;
  }

  <T> Packer list(List<T> entries, BiConsumer<Packer, T> write) {
    number(2, entries.size());
    entries.forEach(entry -> write.accept(this, entry));
    return this;
  }

  byte[] toBytes() {
    return bytes.getBytes();
  }
}
