package dev.stockade.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/** Streams rows in the binary format of {@code COPY}, which needs no escaping and no parsing. */
final class BinaryCopy {
  // The format's signature, with no flags and no extension.
  private static final byte[] HEADER = {
    'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0, 0, 0, 0, 0, 0, 0, 0, 0
  };
  private static final long POSTGRES_EPOCH_MILLIS =
      Instant.parse("2000-01-01T00:00:00Z").toEpochMilli();
  private static final byte JSONB_VERSION = 1;
  private static final int BIGINT_OID = 20;
  private static final int CHUNK_BYTES = 64 * 1024;

  private final CopyIn server;
  private ByteBuffer chunk = ByteBuffer.allocate(2 * CHUNK_BYTES).put(HEADER);

  BinaryCopy(CopyIn server) {
    this.server = server;
  }

  /** It sends the rows so far once they fill a chunk, so PostgreSQL works while more are made. */
  void beginRow(int fields) throws SQLException {
    if (chunk.position() >= CHUNK_BYTES) {
      send();
    }
    room(Short.BYTES).putShort((short) fields);
  }

  /** A Number is bigint, a List bigint[], an Instant timestamptz, a Buffer or JsonArray jsonb. */
  void field(@Nullable Object value) {
    if (value == null) {
      room(Integer.BYTES).putInt(-1);
    } else if (value instanceof String text) {
      byte[] bytes = text.getBytes(UTF_8);
      sized(bytes.length).put(bytes);
    } else if (value instanceof Instant time) {
      sized(Long.BYTES).putLong(1_000 * (time.toEpochMilli() - POSTGRES_EPOCH_MILLIS));
    } else if (value instanceof Buffer json) {
      sized(1 + json.length()).put(JSONB_VERSION).put(json.getBytes());
    } else if (value instanceof JsonArray json) {
      field(json.toBuffer());
    } else if (value instanceof Boolean flag) {
      sized(1).put((byte) (flag ? 1 : 0));
    } else if (value instanceof List<?> numbers) {
      array(numbers);
    } else {
      sized(Long.BYTES).putLong(((Number) value).longValue());
    }
  }

  void end() throws SQLException {
    beginRow(-1);
    send();
    server.endCopy();
  }

  private void array(List<?> numbers) {
    ByteBuffer out = sized(5 * Integer.BYTES + numbers.size() * (Integer.BYTES + Long.BYTES));
    // One dimension, no nulls, the elements' type, their number, and the first index.
    out.putInt(1).putInt(0).putInt(BIGINT_OID).putInt(numbers.size()).putInt(1);
    for (Object number : numbers) {
      out.putInt(Long.BYTES).putLong((Long) number);
    }
  }

  private ByteBuffer sized(int bytes) {
    return room(Integer.BYTES + bytes).putInt(bytes);
  }

  private ByteBuffer room(int bytes) {
    if (chunk.remaining() < bytes) {
      chunk = ByteBuffer.allocate(chunk.position() + bytes + CHUNK_BYTES).put(chunk.flip());
    }
    return chunk;
  }

  private void send() throws SQLException {
    server.writeToCopy(chunk.array(), 0, chunk.position());
    chunk.clear();
  }
}
