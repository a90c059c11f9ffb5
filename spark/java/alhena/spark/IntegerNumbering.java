package alhena.spark;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** A hash table with linear probing, since a HashMap would box both ends of every edge. */
final class IntegerNumbering implements Numbering {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final boolean isLong;
  private long[] labels = new long[16]; // by code
  private int[] slots = new int[2 * labels.length]; // a code plus 1, or 0 where free
  private int size = 0;

  IntegerNumbering(boolean isLong) {
    this.isLong = isLong;
  }

  @Override
  public int code(SpecializedGetters values, int at, DataType type) {
    long label = Types.integer(values, at, type);
    int slot = slotOf(label);
    if (slots[slot] != 0)
      return slots[slot] - 1;
    labels[size] = label;
    slots[slot] = ++size;
    if (size == labels.length)
      grow();
    return size - 1;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Order order() {
    long[] sorted = Arrays.copyOf(labels, size);
    Arrays.sort(sorted);
    Order order = new Order(new int[size], new Object[size]);
    for (int id = 0; id < size; ++id) {
      order.idOfCode()[slots[slotOf(sorted[id])] - 1] = id;
      order.labels()[id] = isLong ? (Object) sorted[id] : (Object) (int) sorted[id];
    }
    return order;
  }

  private int slotOf(long label) {
    int mask = slots.length - 1;
    int slot = (int) (label * GOLDEN_RATIO >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && labels[slots[slot] - 1] != label) slot = (slot + 1) & mask;
    return slot;
  }

  private void grow() {
    labels = Arrays.copyOf(labels, 2 * size);
    slots = new int[2 * labels.length];
    for (int code = 0; code < size; ++code) slots[slotOf(labels[code])] = code + 1;
  }
}
