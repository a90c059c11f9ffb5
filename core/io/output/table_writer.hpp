// The one way out for rows, in the format that the destination has:
//
//   const std::vector<OutputColumn> columns{
//       {"name", CellType::text, [&](std::uint64_t row) -> Cell { return std::string_view(names[row]); }},
//       {"score", CellType::real, [&](std::uint64_t row) -> Cell { return scores[row]; }}};
//   write_table(communicator, destination_of(path, Contents::table), columns, {0, names.size()});
//
// Everything here is collective, and throws JobError. A rank that writes alone gives Communicator().
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "alhena/core/base/types.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/output/cells.hpp"
#include "alhena/core/io/output/destination.hpp"

namespace alhena::detail {

// What the user should be told of a file that was written, such as that a label was changed. The same on every rank.
using Warnings = std::vector<std::string>;

// Facts about a whole table, by name.
using Properties = std::vector<std::pair<std::string, std::string>>;

struct TableStyle {
  bool has_tsv_header = true;
  bool is_edge_list = false;  // text is quoted, and never escaped, so that Alhena reads it back
  std::string preamble;       // what TSV starts with
  Properties properties;      // for Parquet and Arrow
};

// What each kind of format does for a TableWriter.
class TableFormat {
 public:
  virtual ~TableFormat() = default;
  virtual void append(IdRange rows) = 0;
  virtual Warnings commit() = 0;
};

// The file appears whole, at `commit`, or not at all.
class TableWriter {
 public:
  TableWriter(const Communicator& communicator, const Destination& destination, std::vector<OutputColumn> columns,
              const TableStyle& style = {});

  // Adds every rank's rows, in rank order. They are numbered as the rank's columns like, and may be none.
  void append(IdRange rows) { format_->append(rows); }
  [[nodiscard]] Warnings commit() { return format_->commit(); }

 private:
  std::unique_ptr<TableFormat> format_;
};

[[nodiscard]] Warnings write_table(const Communicator& communicator, const Destination& destination,
                                   std::vector<OutputColumn> columns, IdRange rows, const TableStyle& style = {});

}  // namespace alhena::detail
