// A typed column of a table that is being written. It holds no values, but gives each when it is asked.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

namespace alhena::detail {

enum class CellType {
  text,           // std::string_view
  integer,        // std::int64_t
  natural,        // std::uint64_t
  single,         // float
  real,           // double
  integer_label,  // std::int64_t, which formats for JavaScript take as text, lest two labels be rounded to one
};

// Nothing, or a value of the column's type. A column of whole numbers may also give the double infinity, which a format
// with no way to say so takes for nothing.
using Cell = std::variant<std::monostate, std::string_view, std::int64_t, std::uint64_t, float, double>;

struct OutputColumn {
  std::string name;
  CellType type;
  std::function<Cell(std::uint64_t row)> cell;  // all threads call it at once. Text lasts until the thread's next call
};

}  // namespace alhena::detail
