// Parquet and Arrow files are read and written by a plug-in, so that no program links Arrow's libraries, whose names
// change with each version. Tables cross to it in the form of Arrow's C interface. Everything here throws Error, whose
// message does not name the file.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/base/types.hpp"
#include "alhena/core/io/arrow/c_stream.hpp"

namespace alhena::detail {

enum class ColumnarFormat { parquet, arrow_file, arrow_stream };

// A column's place in the table, and then perhaps a member's place in that struct, and so on.
using ColumnPath = std::vector<int>;

// Any number of threads may use one at once. It holds no file open, and must outlive its streams and their batches.
class TableFile {
 public:
  virtual ~TableFile() = default;

  virtual Owned<ArrowSchema> schema() const = 0;

  // The runs of rows that can be read apart: Parquet's row groups, or the batches of an Arrow file.
  virtual std::size_t groups() const = 0;

  // The columns come in the file's order, and a struct may have more members than were asked for. Batches are sound,
  // but for the indexes of dictionaries. Those that must be decoded have up to `batch_rows` rows, and others any
  // number.
  virtual Owned<ArrowArrayStream> read(IdRange groups, std::span<const ColumnPath> columns,
                                       std::size_t batch_rows) const = 0;
};

// A file that is not finished gets no more bytes.
class TableSink {
 public:
  virtual ~TableSink() = default;

  virtual void write_group(Owned<ArrowArray> batch) = 0;
  virtual void finish() = 0;
};

class ArrowPlugin {
 public:
  virtual ~ArrowPlugin() = default;

  virtual std::unique_ptr<TableFile> open(const std::string& path, ColumnarFormat format) const = 0;

  // For Parquet or an Arrow file. `put` gets the bytes in order, and what it throws is passed on.
  virtual std::unique_ptr<TableSink> create(ColumnarFormat format, Owned<ArrowSchema> schema,
                                            std::function<void(std::string_view)> put) const = 0;
};

// Loads it on first use. If there is none, the error says how to get it.
const ArrowPlugin& arrow_plugin();

// For a process that has Arrow already, as Python's does. Call it before any file is read.
void use_arrow_plugin(const ArrowPlugin& own);

}  // namespace alhena::detail

// All that the plug-in exports. The number changes with anything above.
extern "C" const alhena::detail::ArrowPlugin* alhena_arrow_plugin_1();
