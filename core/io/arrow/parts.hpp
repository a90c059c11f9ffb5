// The files that hold one table: as they were named, or in a folder as Spark and DuckDB write it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/arrow/plugin.hpp"

namespace alhena::detail {

// Whether it ends as the names of Parquet and Arrow files do.
bool is_table_name(const std::string& path);

// Whether a file that starts so is in either format: by the content, or by the name if it has lost its signature.
bool looks_columnar(const std::string& path, std::string_view start);

// Throws Error, which does not name the path, if it is in neither, is a pipe, or was compressed as a whole.
ColumnarFormat columnar_format_of(const std::string& path);

// Whether an Arrow stream stops without its end marker. It may do so, but then a cut between two batches is not seen.
bool lacks_end_marker(const std::string& path);

// A column that is in no file, but in a folder's name, such as year=2024. A null value is empty.
struct FolderColumn {
  std::string name;
  std::string value;
};
std::vector<FolderColumn> folder_columns(std::string_view path);

struct TablePart {
  std::string path;
  std::uint64_t bytes = 0;
  std::vector<FolderColumn> columns;  // of the folders below the one that was named
};

// At least one, and the same on every rank. Whatever else the folders hold is warned of, unless it is hidden or empty.
// Collective, and throws JobError.
std::vector<TablePart> find_parts(const Communicator& communicator, std::span<const std::string> inputs,
                                  std::vector<std::string>& warnings);

}  // namespace alhena::detail
