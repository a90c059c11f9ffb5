package alhena.spark;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;

/** Orders labels as the toolkits do: as numbers if all are plain integers, else by bytes. */
final class StringNumbering implements Numbering {
  private static final Pattern PLAIN_INTEGER = Pattern.compile("0|-?[1-9][0-9]*");
  private static final UTF8String MINUS = UTF8String.fromString("-");

  private final Map<UTF8String, Integer> codes = new HashMap<>();

  @Override
  public int code(SpecializedGetters values, int at, DataType type) {
    UTF8String label = values.getUTF8String(at);
    Integer code = codes.get(label);
    if (code != null)
      return code;
    codes.put(label.copy(), codes.size()); // Spark reuses the memory of a row
    return codes.size() - 1;
  }

  @Override
  public int size() {
    return codes.size();
  }

  @Override
  public Order order() {
    UTF8String[] labels = codes.keySet().toArray(new UTF8String[0]);
    boolean numeric = Arrays.stream(labels).allMatch(label -> PLAIN_INTEGER.matcher(label.toString()).matches());
    Arrays.sort(labels, numeric ? StringNumbering::compareNumbers : StringNumbering::compareBytes);
    int[] idOfCode = new int[labels.length];
    for (int id = 0; id < labels.length; ++id) idOfCode[codes.get(labels[id])] = id;
    return new Order(idOfCode, labels);
  }

  // Spark 3.5 and 4 have different methods for this.
  private static int compareBytes(UTF8String a, UTF8String b) {
    return Arrays.compareUnsigned(a.getBytes(), b.getBytes());
  }

  private static int compareNumbers(UTF8String a, UTF8String b) {
    boolean negative = a.startsWith(MINUS);
    if (negative != b.startsWith(MINUS))
      return negative ? -1 : 1;
    int bySize = a.numBytes() != b.numBytes() ? a.numBytes() - b.numBytes() : compareBytes(a, b);
    return negative ? -bySize : bySize;
  }
}
