#include "alhena/core/io/text/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {
namespace {

std::optional<double> read_with_point(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (status == std::errc::invalid_argument || end != text.data() + text.size()) return {};
  return status == std::errc{} ? number : NAN;  // beyond a double's range
}

bool could_group_thousands(std::string_view text, char mark) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && text[0] != '0' &&
         std::ranges::count_if(text, is_digit) + 1 == std::ssize(text);
}

}  // namespace

std::optional<double> read_number(std::string_view field) {
  if (const auto number = read_with_point(field)) return number;
  const std::size_t comma = field.find(',');
  if (comma == std::string_view::npos) return {};
  return read_with_point(std::string(field).replace(comma, 1, 1, '.'));
}

Weight read_weight(std::string_view field, DecimalMark mark, std::string_view remedy) {
  const std::optional<double> number = read_number(field);
  if (field.empty()) throw RowError{fmt::format("the weight is empty{}", remedy)};
  if (!number) throw RowError{fmt::format("the weight {} is not a number{}", shown(field), remedy)};
  if (!std::isfinite(*number)) throw RowError{fmt::format("the weight {} is not a finite number", shown(field))};
  if (mark != DecimalMark::either && could_group_thousands(field, mark == DecimalMark::point ? ',' : '.')) {
    throw RowError{
        fmt::format("the weight {} could be a decimal or thousands. Write weights with no thousands mark, "
                    "and with one decimal mark throughout: a point, or a comma between semicolons",
                    shown(field))};
  }
  return *number;
}

void check_label(std::string_view label, std::string_view role) {
  if (label.empty()) throw RowError{fmt::format("the {} is empty", role)};
  if (label.size() > kMaxLabelBytes) {
    throw RowError{fmt::format("the label {} is longer than the limit of {} bytes", shown(label), kMaxLabelBytes)};
  }
}

std::string bare_name(std::string_view name) {
  std::string bare;
  for (const char c : name.substr(0, name.find_first_of("([", 1))) {
    if (c >= 'A' && c <= 'Z') bare += static_cast<char>(c - 'A' + 'a');
    if ((c >= 'a' && c <= 'z') || is_digit(c) || (c & 0x80) != 0) bare += c;
  }
  return bare;
}

bool is_among(std::string_view word, std::string_view words) {
  for (std::size_t begin = 0, end = 0; begin < words.size(); begin = end + 1) {
    end = std::min(words.find(' ', begin), words.size());
    if (words.substr(begin, end - begin) == word) return true;
  }
  return false;
}

bool names_vertices(std::string_view field) {
  const std::string name = bare_name(field);
  return is_among(name, kIdNames) || is_among(name, kNameNames) ||
         is_among(name, "nodes vertices labels names repo repository user source seed");
}

}  // namespace alhena::detail
