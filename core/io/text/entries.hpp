// What the readers of files about vertices share. Whatever takes a file or a communicator is collective, and throws
// JobError.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/base/types.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {

struct Entry {
  std::uint64_t line;
  bool is_marked;
  std::string label;
  std::string name;
  Weight weight = 1;
};

// This rank's share of a file.
struct Entries {
  std::vector<Entry> entries;
  std::uint64_t comments = 0;
};

// Refuses a workbook, JSON and the like by name.
void require_rows(const TextFile& file);

// `read_row` fills an entry from a row's fields, and may throw RowError.
Entries read_entries(TextFile& file, const TextBody& body,
                     const std::function<void(const std::vector<std::string_view>&, Entry&)>& read_row);

// Empty past the last field.
inline std::string_view field_at(const std::vector<std::string_view>& fields, std::size_t column) {
  return column < fields.size() ? fields[column] : std::string_view();
}

std::vector<std::string> take_labels(std::vector<Entry>& entries);

// Of the ranks' problems, where any has one, throws the one with the first line.
void agree_on_problem(const Communicator& communicator, const std::string& path, std::uint64_t line,
                      const std::string& problem);

}  // namespace alhena::detail
