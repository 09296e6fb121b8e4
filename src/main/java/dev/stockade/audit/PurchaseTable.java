package dev.stockade.audit;

import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Ids;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A few numbers for each purchase, by its id. It is a hash table in one array, which takes 40 MB
 * for a million purchases, where a map of objects would take five times that.
 */
final class PurchaseTable implements AutoCloseable {
  /**
   * What the feed gives of a purchase (see {@link Digests}), and the checks that it still awaits.
   */
  enum Column {
    STATE,
    TIMES,
    PLACE,
    ENDS,
    AWAITS
  }

  static final int NONE = -1;
  private static final int ID_INTS = 3;
  private static final int WIDTH = ID_INTS + Column.values().length;
  private static final double MOST_LOAD = 0.8;
  private static final long MOST_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 3, Integer.MAX_VALUE);
  // Of all audits in this process.
  private static final AtomicLong bytesTaken = new AtomicLong();

  private int[] cells;
  private int size;

  PurchaseTable(long expected) {
    cells = allocate(expected + expected / 50 + 100);
  }

  /** A purchase's row, or {@link #NONE}. A row holds until the next {@link #add}. */
  int find(String id) {
    int row = Ids.isWellFormed(id) ? rowFor(keyOf(id), 0) : NONE;
    return row == NONE || isFree(cells, row) ? NONE : row;
  }

  /** Adds a purchase that is not there, and answers its row. */
  int add(String id) {
    if (++size > MOST_LOAD * cells.length / WIDTH) {
      grow();
    }
    int[] key = keyOf(id);
    int row = rowFor(key, 0);
    System.arraycopy(key, 0, cells, row, ID_INTS);
    return row;
  }

  int get(int row, Column column) {
    return cells[cell(row, column)];
  }

  void set(int row, Column column, int value) {
    cells[cell(row, column)] = value;
  }

  /** Notes that a purchase has passed some checks. */
  void pass(int row, int checks) {
    set(row, Column.AWAITS, get(row, Column.AWAITS) & ~checks);
  }

  /** The ids of up to {@code most} purchases that await any of these checks. */
  List<String> awaiting(int checks, int most) {
    List<String> ids = new ArrayList<>();
    for (int row = 0; row < cells.length && ids.size() < most; row += WIDTH) {
      if ((get(row, Column.AWAITS) & checks) != 0) {
        ByteBuffer id = ByteBuffer.allocate(ID_INTS * Integer.BYTES);
        id.asIntBuffer().put(cells, row, ID_INTS);
        ids.add(Base64.getUrlEncoder().encodeToString(id.array()));
      }
    }
    return ids;
  }

  @Override
  public void close() {
    release(cells);
  }

  private void grow() {
    int[] old = cells;
    cells = allocate(size * 3L / 2);
    for (int row = 0; row < old.length; row += WIDTH) {
      if (!isFree(old, row)) {
        System.arraycopy(old, row, cells, rowFor(old, row), WIDTH);
      }
    }
    release(old);
  }

  /**
   * The row that has a key, or the free one where it belongs. Ids are random, so need no hashing.
   */
  private int rowFor(int[] key, int at) {
    int row = Math.floorMod(key[at] ^ key[at + 2], cells.length / WIDTH) * WIDTH;
    while (!isFree(cells, row)
        && !Arrays.equals(cells, row, row + ID_INTS, key, at, at + ID_INTS)) {
      row = (row + WIDTH) % cells.length;
    }
    return row;
  }

  @SuppressWarnings("EnumOrdinal") // The table is never stored.
  private static int cell(int row, Column column) {
    return row + ID_INTS + column.ordinal();
  }

  private static boolean isFree(int[] cells, int row) {
    return (cells[row] | cells[row + 1] | cells[row + 2]) == 0;
  }

  private static int[] keyOf(String id) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(id));
    return new int[] {bytes.getInt(), bytes.getInt(), bytes.getInt()};
  }

  private static int[] allocate(long purchases) {
    long length = WIDTH * (long) (purchases / MOST_LOAD);
    long bytes = length * Integer.BYTES;
    if (bytesTaken.addAndGet(bytes) > MOST_BYTES) {
      bytesTaken.addAndGet(-bytes);
      throw new UnavailableException(
          "This deep audit needs %d MiB, and deep audits may take a third of the instance's heap together: %d MiB."
              .formatted(bytes >> 20, MOST_BYTES >> 20));
    }
    return new int[(int) length];
  }

  private static void release(int[] cells) {
    bytesTaken.addAndGet(-(long) cells.length * Integer.BYTES);
  }
}
