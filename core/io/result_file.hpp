// A value for every vertex, as a file.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena {

// Appends the text of a vertex's value, which may be a label. Called by all threads at once.
using ValueText = std::function<void(VertexId id, std::string& out)>;

// Writes `label<TAB>value` for each id of `labels`, in rank order, whole or not at all; `-` is standard output. A tab,
// line feed or carriage return within a field is spelled \t, \n or \r, so a row is always one line.
//
// A path ending in .csv gets the header `label,COLUMN` and RFC 4180's quoting instead. There, text that a spreadsheet
// would run as a formula gets an apostrophe before it; numbers such as -1.5 do not.
//
// Collective, and throws JobError.
void write_results(const Communicator& communicator, const std::string& path, const Labels& labels,
                   std::string_view column, const ValueText& value_text);

namespace detail {

struct TextColumn {
  std::string_view name;
  ValueText text;
};

enum class Header { in_csv, always };

// The same for any number of columns.
void write_rows(const Communicator& communicator, const std::string& path, const Labels& labels,
                std::span<const TextColumn> columns, Header header);

}  // namespace detail
}  // namespace alhena
