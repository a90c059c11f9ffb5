// What a built-in algorithm takes, needs and gives. Its toolkit, and its place in `analyze`, follow from this.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/analyzer/column.hpp"
#include "alhena/core/graph/layouts.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena {

enum class OptionType {
  real,
  count,   // a whole number
  choice,  // one of `choices`
  flag,
  vertex,    // a label; by default the smallest
  vertices,  // several labels, or one text with commas between them
  weights,   // the path of a file of `label [weight]` lines, or a VertexValues<double>
  values,    // a VertexValues of the type that the measure names
};

struct MeasureOption {
  std::string name;
  OptionType type;
  std::string placeholder;
  std::string help;         // empty if command lines do not offer it
  std::uint64_t least = 0;  // of a count
  std::vector<std::string> choices;
};

// How a measure needs the graph read.
struct GraphNeeds {
  Layouts layouts;
  bool weights = false;                    // whether it uses them
  MergeWeights merge = MergeWeights::sum;  // what --simplify makes of parallel ones
  bool simple = false;                     // it runs on the graph without direction, loops or parallel edges
};

struct Measure {
  std::string name;
  std::string summary;
  std::vector<MeasureOption> options;
  GraphNeeds needs;
  std::vector<ColumnInfo> columns;  // none if its answer is not a value for each vertex

  // Null if there is none of that name.
  const MeasureOption* option(std::string_view option_name) const;
};

// Every one that this program was linked with, by name.
std::vector<const Measure*> measures();

// Throws JobError, which lists the names, if there is none.
const Measure& measure_named(std::string_view name);

}  // namespace alhena
