// Edges in the caller's own arrays, as NumPy, Arrow and SciPy lay them out. A column is a borrowed span, which a
// vector or an array converts to.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "alhena/core/base/types.hpp"

namespace alhena {

using IntegerColumn = std::variant<std::span<const std::int32_t>, std::span<const std::uint32_t>,
                                   std::span<const std::int64_t>, std::span<const std::uint64_t>>;

using WeightColumn = std::variant<std::monostate, std::span<const float>, std::span<const double>>;

// Text i is bytes[offsets[i]] up to bytes[offsets[i + 1]].
struct PackedTexts {
  IntegerColumn offsets;
  std::string_view bytes;
};

// The integer 7 and the text "7" are the same label. No label is empty.
using LabelColumn =
    std::variant<IntegerColumn, std::span<const std::string_view>, std::span<const std::string>, PackedTexts>;

// Each rank gives any of the edges, by id.
struct IdColumns {
  IntegerColumn sources;
  IntegerColumn targets;
  WeightColumn weights;
  LabelColumn labels;  // if any rank has some, they name ids 0 to n - 1, rank after rank, and are distinct
};

// Each rank gives any of the edges, by label. The vertices are the labels that appear.
struct LabelColumns {
  LabelColumn sources;
  LabelColumn targets;
  WeightColumn weights;
};

// Each rank gives a run of rows that no other does. Id first_row + i has an edge to each of neighbours[offsets[i]] up
// to neighbours[offsets[i + 1]].
struct CompressedRows {
  IntegerColumn offsets;
  IntegerColumn neighbours;
  WeightColumn weights;  // for each of `neighbours`
  LabelColumn labels;    // as in IdColumns
  VertexId first_row = 0;
};

}  // namespace alhena
