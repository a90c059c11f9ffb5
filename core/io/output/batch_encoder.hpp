// What a columnar format needs to be written. Only the root rank has an encoder, and the others send it their rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "alhena/core/io/output/table_writer.hpp"

namespace alhena::detail {

// Some rows of one column, laid out as Arrow lays them out. Each part is aligned to 8 bytes.
struct ColumnBatch {
  std::span<const std::byte> values;       // a number of the column's type for each row, or the texts end to end
  std::span<const std::int64_t> offsets;   // for text, which is UTF-8: where each starts, and where the last ends
  std::span<const std::uint8_t> validity;  // a bit for each row, lowest first, and 0 for nothing; empty if all are 1
};

// Its members throw Error.
class BatchEncoder {
 public:
  virtual ~BatchEncoder() = default;

  // A batch has from 1 to 2^20 rows, and lasts only for the call.
  virtual void write(std::size_t rows, std::span<const ColumnBatch> columns) = 0;
  virtual void finish() = 0;
};

// Takes the file's bytes in order, in pieces of any size. Throws Error.
using ByteSink = std::function<void(std::string_view)>;

// For Parquet or Arrow. It reads only the columns' names and types. A graph's table has the columns `source`, `target`
// and perhaps `weight`, and the property `alhena.directed`, which is "true" or "false".
std::unique_ptr<BatchEncoder> open_batch_encoder(OutputFormat format, std::span<const OutputColumn> columns,
                                                 const Properties& properties, ByteSink sink);

// Throws the Error that open_batch_encoder would if this installation cannot write the format.
void require_batch_encoder(OutputFormat format);

}  // namespace alhena::detail
