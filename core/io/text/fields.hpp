// What a field means: a label, a weight or a column's name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// 1.234 and 1,234 each mean a thousand and more somewhere. This says which marks a file is known to use for decimals.
enum class DecimalMark {
  point,   // a comma passes too, unless it could group thousands
  comma,   // a point passes too, unless it could group thousands
  either,  // semicolons part the fields, which suggests the comma, but no weight has shown one
};

// Any real number, finite or not, with either mark.
std::optional<double> read_number(std::string_view field);

// Both throw RowError.
Weight read_weight(std::string_view field, DecimalMark mark, std::string_view remedy = {});
void check_label(std::string_view label, std::string_view role);

// A column's name with no case, punctuation or unit: "Edge_Weight (kg)" is "edgeweight".
std::string bare_name(std::string_view name);

// Whether `word` is among the space-separated `words`.
bool is_among(std::string_view word, std::string_view words);

// What headers call a column of vertices, as bare_name gives it.
inline constexpr std::string_view kIdNames = "id node nodeid vertex vertexid index";
inline constexpr std::string_view kNameNames = "name label login title";
bool names_vertices(std::string_view field);

}  // namespace alhena::detail
