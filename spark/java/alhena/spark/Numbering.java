package alhena.spark;

import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.LongType;

/** Gives vertices the codes 0, 1, ... as they first appear, and then the engine's ids, which are in label order. */
interface Numbering {
  /** {@code labels} has the vertices by id, as Spark holds them. */
  record Order(int[] idOfCode, Object[] labels) {}

  static Numbering of(DataType vertex) {
    return Types.isString(vertex) ? new StringNumbering() : new IntegerNumbering(vertex instanceof LongType);
  }

  /** The code of a vertex that is not null. */
  int code(SpecializedGetters values, int at, DataType type);

  int size();

  Order order();
}
