package alhena.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * The options of one graph that are single values. jni.cpp reads the fields by name. {@code own} has the name and then
 * the value of each of the algorithm's, which is a Long, a Double, a Boolean or a String.
 */
record Options(List<Object> own, boolean undirected, boolean simplify, String device) {
  static Options of(Algorithm algorithm, Given given) {
    List<Object> own = new ArrayList<>();
    for (String name : algorithm.ownOptions) {
      if (given.has(name) && !name.equals("personalize") && !name.equals("source"))
        own.addAll(List.of(name, given.plain(name)));
    }
    return new Options(
        own, given.flag("undirected"), given.flag("simplify"), given.choice("device", "auto", "cpu", "gpu"));
  }

  /** The struct of options as the query gave it. Reading a null throws IllegalArgumentException. */
  record Given(StructType fields, InternalRow row) {
    boolean has(String name) {
      return fields.getFieldIndex(name).isDefined();
    }

    int at(String name) {
      int at = fields.fieldIndex(name);
      if (row == null || row.isNullAt(at))
        throw new IllegalArgumentException("the option " + name + " is null");
      return at;
    }

    DataType type(String name) {
      return fields.apply(name).dataType();
    }

    boolean flag(String name) {
      return has(name) && Boolean.TRUE.equals(value(name));
    }

    Object plain(String name) {
      if (Types.isInteger(type(name)))
        return Types.integer(row, at(name), type(name));
      if (Types.isNumber(type(name)))
        return Types.number(row, at(name), type(name));
      return value(name) instanceof Boolean flag ? flag : value(name).toString().toLowerCase(Locale.ROOT);
    }

    /** The first choice is the default. */
    String choice(String name, String... choices) {
      String choice = has(name) ? value(name).toString().toLowerCase(Locale.ROOT) : choices[0];
      if (List.of(choices).contains(choice))
        return choice;
      throw new IllegalArgumentException(
          "the option " + name + " is '" + choice + "', and must be one of " + String.join(", ", choices));
    }

    Object value(String name) {
      int at = at(name);
      return row.get(at, type(name));
    }
  }
}
