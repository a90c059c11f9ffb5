package alhena.spark;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.ShortType;

/** Reads a number of any SQL type from a row or an array. The value must not be null. */
final class Types {
  private Types() {}

  static boolean isInteger(DataType type) {
    return type instanceof LongType || type instanceof IntegerType || type instanceof ShortType
        || type instanceof ByteType;
  }

  static boolean isNumber(DataType type) {
    return isInteger(type) || type instanceof DoubleType || type instanceof FloatType || type instanceof DecimalType;
  }

  /** False under a collation, where different bytes can be one string. */
  static boolean isString(DataType type) {
    return DataTypes.StringType.equals(type);
  }

  /** Such as "(7, null, 1.0)". Spark's own way returns a type that differs between Scala 2.12 and 2.13. */
  static String shown(int count, IntFunction<Object> value) {
    return IntStream.range(0, count).mapToObj(value).map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
  }

  static long integer(SpecializedGetters values, int at, DataType type) {
    if (type instanceof LongType)
      return values.getLong(at);
    if (type instanceof IntegerType)
      return values.getInt(at);
    return type instanceof ShortType ? values.getShort(at) : values.getByte(at);
  }

  static double number(SpecializedGetters values, int at, DataType type) {
    if (type instanceof DoubleType)
      return values.getDouble(at);
    if (type instanceof FloatType)
      return values.getFloat(at);
    if (type instanceof DecimalType decimal) {
      return values.getDecimal(at, decimal.precision(), decimal.scale()).toDouble();
    }
    return integer(values, at, type);
  }
}
