// How a cell is spelled in each format. Different texts are never spelled alike, and none can end its field.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/io/output/table_writer.hpp"

namespace alhena::detail {

enum class Spelling {
  tsv,
  csv,
  json,
  xml,      // for content, or between double quotes
  utf8,     // for a columnar format
  guarded,  // as in CSV, but never quoted
  verbatim,

  // Quoted wherever Alhena's readers would take them for something else.
  edge_tsv,
  edge_csv,
  vertex_list,
};

// Any number of threads may append at once.
class Speller {
 public:
  explicit Speller(Spelling spelling);

  void append(const Cell& cell, std::string& out);

  // A line of CSV or TSV.
  void append_row(std::span<const OutputColumn> columns, std::uint64_t row, std::string& out);

  // Tells of any text that will not be read back as it was. Collective.
  Warnings warnings(const Communicator& communicator, const std::string& path) const;

 private:
  void append_text(std::string_view text, std::string& out);
  void append_csv(std::string_view text, std::string& out);
  void append_unicode(std::string_view text, std::string& out);
  std::string_view guard_for(std::string_view text);
  void note_change(std::string_view text);

  Spelling spelling_;
  std::vector<std::string> least_changed_;  // by thread
};

// False for nothing, infinity and NaN, which JSON and XML leave out.
bool is_definite(const Cell& cell);

}  // namespace alhena::detail
