// The options that a caller gives one run, such as {{"damping", 0.9}, {"precision", "single"}}.
#pragma once

#include <any>
#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "alhena/core/engine/vertex_array.hpp"

namespace alhena {

// A number, a flag, a text, several labels, or the address of this rank's vertices' values, which the caller keeps
// until the run ends. A whole number also serves as a real one, and as a label.
struct OptionValue {
  // Out of line, since a variant is slow to compile.
  OptionValue(bool flag);
  OptionValue(std::int64_t number);
  OptionValue(std::uint64_t number);
  OptionValue(std::signed_integral auto number) : OptionValue(static_cast<std::int64_t>(number)) {}
  OptionValue(std::unsigned_integral auto number) : OptionValue(static_cast<std::uint64_t>(number)) {}
  OptionValue(double number);
  OptionValue(const char* text);
  OptionValue(std::string text);
  OptionValue(std::vector<std::string> labels);
  template <class T>
  OptionValue(const VertexValues<T>* values) : value(std::in_place_type<std::any>, values) {}
  OptionValue(const OptionValue&);
  OptionValue(OptionValue&&) noexcept;
  OptionValue& operator=(const OptionValue&);
  OptionValue& operator=(OptionValue&&) noexcept;
  ~OptionValue();

  std::variant<bool, std::int64_t, std::uint64_t, double, std::string, std::vector<std::string>, std::any> value;
};

// By the names of the toolkits' options, without the dashes.
using MeasureOptions = std::map<std::string, OptionValue, std::less<>>;

}  // namespace alhena
