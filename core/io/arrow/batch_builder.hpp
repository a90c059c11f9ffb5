// Making tables in the form of Arrow's C interface, for any library to take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/io/arrow/c_stream.hpp"
#include "alhena/core/io/output/batch_encoder.hpp"

namespace alhena::detail {

// It reads only the columns' names and types.
Owned<ArrowSchema> export_schema(std::span<const OutputColumn> columns, const Properties& properties);

// Gathers copies of rows into batches of that schema, which own their memory.
class BatchBuilder {
 public:
  explicit BatchBuilder(std::span<const OutputColumn> columns);

  std::size_t rows() const { return rows_; }
  void append(std::span<const ColumnBatch> columns, IdRange rows);

  // Leaves the builder empty.
  Owned<ArrowArray> take();

 private:
  struct Buffers {
    std::vector<std::uint8_t> validity;
    std::vector<std::int64_t> offsets{0};
    std::vector<std::byte> values;
    std::int64_t nulls = 0;
  };

  std::vector<CellType> types_;
  std::vector<Buffers> columns_;
  std::size_t rows_ = 0;
};

}  // namespace alhena::detail
