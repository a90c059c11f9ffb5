// The first rows of a text file, from which its dialect is told.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/io/text/fields.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {

struct SampleRow {
  std::vector<std::string> fields;  // none if the row is faulty
  std::size_t offset = 0;
  std::uint64_t line = 0;
  bool is_marked = false;

  // Empty past the last field.
  std::string_view operator[](std::size_t column) const {
    return column < fields.size() ? std::string_view(fields[column]) : std::string_view();
  }

  // The number of fields, less any empty ones at the end.
  std::size_t filled() const;
};

struct Sample {
  Sample(std::string_view head, char delimiter, RowRules rules = {});

  // The body that starts with rows[row], or at the end of the head if there is no such row.
  TextBody body_from(std::size_t row) const;

  // The decimal mark that `column` shows from rows[row] on.
  DecimalMark decimal_mark(std::size_t row, std::size_t column) const;

  char delimiter;
  std::vector<SampleRow> rows;
  TextBody end;
};

using SampleRows = std::span<const SampleRow>;

// The commonest number of fields, or on a tie the one that comes first.
std::size_t usual_width(SampleRows rows);

// The rows, split at the delimiter that fits them best.
Sample take_sample(std::string_view head, RowRules rules = {});

// "tabs", "commas".
std::string_view delimiter_name(char delimiter);

}  // namespace alhena::detail
