#include "alhena/core/io/result_file.hpp"

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "alhena/core/io/bytes/shared_output.hpp"

namespace alhena {
namespace {

bool is_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos || std::string_view("=+-@\t\r\n").find(text[first]) == std::string_view::npos) {
    return false;
  }
  double number = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  return status != std::errc{} || end != text.data() + text.size() || !std::isfinite(number);
}

// Each of these makes the field that runs from `start` to the end of `row` safe.
void protect_csv(std::string& row, std::size_t start) {
  if (is_formula(std::string_view(row).substr(start))) row.insert(start, 1, '\'');
  // Spreadsheets in many countries split at semicolons.
  const auto needs_quotes = [](char c) { return c == ',' || c == ';' || c == '"' || (c >= '\t' && c <= '\r'); };
  if (std::ranges::none_of(std::string_view(row).substr(start), needs_quotes)) return;
  const std::string field = row.substr(start);
  row.resize(start);
  detail::append_quoted(row, field);
}

void protect_tsv(std::string& row, std::size_t start) {
  for (std::size_t i = start; i < row.size(); ++i) {
    const char c = row[i];
    if (c == '\t' || c == '\n' || c == '\r') row.replace(i, 1, c == '\t' ? "\\t" : c == '\n' ? "\\n" : "\\r");
  }
}

}  // namespace

void detail::write_rows(const Communicator& communicator, const std::string& path, const Labels& labels,
                        std::span<const TextColumn> columns, Header header) {
  const bool csv = path.size() >= 4 && strcasecmp(&path[path.size() - 4], ".csv") == 0;
  const auto protect = csv ? protect_csv : protect_tsv;
  const char separator = csv ? ',' : '\t';
  const auto write_row = [&](VertexId id, std::string& out) {
    const std::size_t label_start = out.size();
    protect(out += labels[id], label_start);
    for (const TextColumn& column : columns) {
      const std::size_t start = (out += separator).size();
      column.text(id, out);
      protect(out, start);
    }
    out += '\n';
  };
  std::string names = "label";
  for (const TextColumn& column : columns) {
    const std::size_t start = (names += separator).size();
    protect(names += column.name, start);
  }
  write_shared(communicator, path, csv || header == Header::always ? names + '\n' : "",
               item_producer(labels.ids(), write_row));
}

void write_results(const Communicator& communicator, const std::string& path, const Labels& labels,
                   std::string_view column, const ValueText& value_text) {
  const detail::TextColumn only{column, value_text};
  detail::write_rows(communicator, path, labels, {&only, 1}, detail::Header::in_csv);
}

}  // namespace alhena
