// A typed value for each of a rank's vertices, and what the values mean.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/memory.hpp"

namespace alhena {

enum class ColumnRole {
  quantity,
  distance,    // infinity, or an integer type's greatest value, means that the vertex was not reached
  group,       // the VertexId that names the vertex's group. Files show its label
  category,    // a place among `categories`
  identifier,  // a number from elsewhere, or 0 for none
  match,       // a quantity, where 0 means that the vertex does not match. Its own toolkit lists only those that do
};

struct ColumnInfo {
  std::string name;  // in a table, such as "cc"
  ColumnRole role = ColumnRole::quantity;
  std::string noun;    // what one value is, such as "component"
  std::string plural;  // of a group's noun
  std::vector<std::string> categories;
};

// Immutable. Copies share the values.
class Column {
 public:
  using Values = std::variant<std::span<const float>, std::span<const double>, std::span<const std::uint8_t>,
                              std::span<const std::int32_t>, std::span<const std::int64_t>,
                              std::span<const std::uint32_t>, std::span<const std::uint64_t>>;

  template <class T>
  Column(ColumnInfo info, HostArray<T> values) : info_(std::move(info)) {
    const auto owner = std::make_shared<const HostArray<T>>(std::move(values));
    values_ = std::span<const T>(owner->data(), owner->size());
    owner_ = owner;
  }

  // Borrows the values, which last as long as `owner` does, or else as long as the caller keeps them.
  Column(ColumnInfo info, Values values, std::shared_ptr<const void> owner = nullptr);

  const ColumnInfo& info() const { return info_; }
  const Values& values() const { return values_; }

  // Throws Error if they have another type.
  template <class T>
  std::span<const T> as() const {
    if (const auto* typed = std::get_if<std::span<const T>>(&values_)) return *typed;
    refuse_type();
  }

  // The same values under another description.
  Column described(ColumnInfo info) const;

 private:
  [[noreturn]] void refuse_type() const;

  ColumnInfo info_;
  Values values_;
  std::shared_ptr<const void> owner_;
};

}  // namespace alhena
