// Reading tables that come by Arrow's C interface, from any library.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "alhena/core/base/types.hpp"
#include "alhena/core/io/arrow/c_stream.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

enum class ValueType { nothing, integer, fraction, text, boolean, time, structure, map, other };

// That of the values, if the column is a dictionary. Bytes and UUIDs count as text.
ValueType type_of(const ArrowSchema& column);

inline std::string_view name_of(const ArrowSchema& column) { return column.name == nullptr ? "" : column.name; }

inline std::span<const ArrowSchema* const> members_of(const ArrowSchema& column) {
  return {column.children, static_cast<std::size_t>(column.n_children)};
}

// The value that the metadata has for a key, or nothing.
std::string_view property_of(const ArrowSchema& column, std::string_view key);

// Both throw Error with the stream's own message. After the last batch, `next_batch` gives none.
Owned<ArrowSchema> schema_of(ArrowArrayStream& stream);
Owned<ArrowArray> next_batch(ArrowArrayStream& stream);

// A view of some column of a batch, or of the batch itself, which is a struct. Throws Error for an index that is not in
// its dictionary.
class ArrowColumn {
 public:
  using Digits = std::array<char, 96>;

  ArrowColumn(const ArrowSchema& schema, const ArrowArray& array);

  // Has this text in every row.
  explicit ArrowColumn(std::string_view constant) : constant_(constant) {}

  ValueType type() const { return type_; }

  // A struct's member, or a map's entries, which are a struct of a key and a value.
  ArrowColumn member(std::size_t place) const;

  // Which of a map's entries are the row's.
  IdRange entries(std::size_t row) const;

  bool is_null(std::size_t row) const;

  // Empty for a null or NaN. A fraction that is sure to be a whole number is spelled as an integer, and a time as the
  // seconds since 1970. The text may lie in `digits`.
  std::string_view text(std::size_t row, Digits& digits) const;

  // The same for the rows from `first` on, with a text and its digits for each.
  void texts(std::size_t first, std::span<std::string_view> texts, std::span<Digits> digits) const;

  // NaN unless the value is a number, or text that spells one.
  double number(std::size_t row) const;

  // If the rows from `first` on are integers of 32 bits, with no null or negative one, makes them one end of `edges`,
  // and returns the largest. Otherwise that end is left unset.
  std::optional<std::uint32_t> copy_ends(std::size_t first, std::span<StoredEdge> edges,
                                         std::uint32_t StoredEdge::*end) const;

 private:
  // Where the row's value is in `values_`, unless it is null.
  std::optional<std::size_t> place_of(std::size_t row) const;

  const ArrowSchema* schema_ = nullptr;
  const ArrowArray* array_ = nullptr;
  const ArrowArray* values_ = nullptr;  // the array, or its dictionary
  std::string_view format_;             // of the values
  std::string_view constant_;
  std::size_t first_ = 0;  // in the array's buffers
  ValueType type_ = ValueType::text;
};

}  // namespace alhena::detail
