#include "alhena/core/io/result_file.hpp"

#include <charconv>
#include <tuple>

#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/output/label_cells.hpp"
#include "alhena/core/io/output/table_writer.hpp"

namespace alhena {
namespace detail {
namespace {

std::string_view value_of(const ValueText& value_text, VertexId id) {
  thread_local std::string text;
  text.clear();
  value_text(id, text);
  return text;
}

// Nothing unless all of the text is a number. Digits alone, as in 007, are one only if they are plain and fit.
template <class Number>
Cell number_of(std::string_view text) {
  Number number = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (status != std::errc{} || end != text.data() + text.size()) return {};
  if (text.find_first_not_of("-0123456789") != std::string_view::npos) return number;
  std::int64_t whole = 0;
  return is_plain_integer(text) && std::from_chars(text.data(), end, whole).ec == std::errc{} ? Cell(number) : Cell();
}

CellType type_of_values(const Communicator& communicator, IdRange ids, const ValueText& value_text) {
  bool all_whole = true;
  bool all_numbers = true;
  communicator.agree([&] {
    for (VertexId id = ids.begin; id < ids.end && all_numbers; ++id) {
      const std::string_view text = value_of(value_text, id);
      all_whole = all_whole && number_of<std::int64_t>(text) != Cell();
      all_numbers = all_whole || number_of<double>(text) != Cell();
    }
  });
  if (communicator.any(!all_numbers)) return CellType::text;
  return communicator.any(!all_whole) ? CellType::real : CellType::integer;
}

}  // namespace
}  // namespace detail

void write_results(const Communicator& communicator, const std::string& path, const Labels& labels,
                   std::string_view column, const ValueText& value_text) {
  using namespace detail;
  const Destination destination = destination_of(path, Contents::table);
  const bool has_types = destination.format != OutputFormat::tsv && destination.format != OutputFormat::csv;
  const CellType type = has_types ? type_of_values(communicator, labels.ids(), value_text) : CellType::text;
  const auto cell = [&](VertexId id) -> Cell {
    const std::string_view text = value_of(value_text, id);
    if (type == CellType::text) return text;
    return type == CellType::integer ? number_of<std::int64_t>(text) : number_of<double>(text);
  };
  const OutputColumn label = LabelCells(communicator, labels, destination.format).column();
  std::ignore = write_table(communicator, destination, {label, {std::string(column), type, cell}}, labels.ids(),
                            {.has_tsv_header = false});
}

}  // namespace alhena
