package alhena.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.unsafe.types.UTF8String;

/** What {@link EdgeCollector} has so far: a growing column for the sources, the targets and perhaps the weights. */
final class EdgeColumns implements Serializable {
  private static final long serialVersionUID = 1;

  final transient Column[] columns;

  EdgeColumns(int count) {
    columns = new Column[count];
    Arrays.setAll(columns, i -> new Column());
  }

  /** Takes an EdgeColumns, or one that has been through a shuffle. */
  @SuppressWarnings("unchecked")
  static EdgeColumns of(Serializable state) {
    if (state instanceof EdgeColumns edges)
      return edges;
    Object[][] parts = (Object[][]) state;
    EdgeColumns edges = new EdgeColumns(parts.length);
    for (int i = 0; i < parts.length; ++i) {
      Column column = edges.columns[i];
      column.numbers = (long[]) parts[i][0];
      column.size = column.numbers.length;
      column.strings = (ArrayList<byte[]>) parts[i][1];
    }
    return edges;
  }

  // Spark reads a state back with a class loader that cannot see this jar, so it travels as the JDK's own types.
  private Object writeReplace() {
    return Arrays.stream(columns)
        .map(column -> new Object[] {Arrays.copyOf(column.numbers, column.size), column.strings})
        .toArray(Object[][] ::new);
  }

  /** Holds numbers, with a double as its bits, or else strings. */
  static final class Column {
    private long[] numbers = {};
    private int size = 0;
    private ArrayList<byte[]> strings = new ArrayList<>();

    void add(long number) {
      reserve(1);
      numbers[size++] = number;
    }

    void addVertex(InternalRow row, int at, DataType type, boolean isString) {
      if (isString)
        strings.add(row.getUTF8String(at).copy().getBytes()); // Spark reuses the memory of a row
      else
        add(Types.integer(row, at, type));
    }

    void addAll(Column other) {
      reserve(other.size);
      System.arraycopy(other.numbers, 0, numbers, size, other.size);
      size += other.size;
      strings.addAll(other.strings);
    }

    ArrayData toArray(DataType type) {
      if (Types.isString(type))
        return new GenericArrayData(strings.stream().map(UTF8String::fromBytes).toArray());
      if (type instanceof LongType)
        return UnsafeArrayData.fromPrimitiveArray(Arrays.copyOf(numbers, size));
      if (DataTypes.DoubleType.equals(type))
        return UnsafeArrayData.fromPrimitiveArray(
            Arrays.stream(numbers, 0, size).mapToDouble(Double::longBitsToDouble).toArray());
      return UnsafeArrayData.fromPrimitiveArray(
          Arrays.stream(numbers, 0, size).mapToInt(number -> (int) number).toArray());
    }

    private void reserve(int more) {
      if (more > numbers.length - size)
        numbers = Arrays.copyOf(numbers, Math.max(Math.addExact(size, more), size + size / 2 + 16));
    }
  }
}
