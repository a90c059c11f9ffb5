// The measures that a program was linked with, and their code for each device.
#pragma once

#include <any>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/analyzer/call.hpp"
#include "alhena/analyzer/table.hpp"

namespace alhena::detail {

class Runner;

// The columns are in the order of the measure's description, and take their names from it.
struct Outcome {
  std::vector<Column> columns;
  std::vector<Figure> figures;
  std::any product;  // what else it makes, such as a path
};

struct CompiledMeasure {
  Measure measure;

  // Each may be null. See builtin.hpp.
  void (*check)(const Call&) = nullptr;
  std::vector<Setting> (*settings)(const Call&) = nullptr;
  std::string (*advice)(const Call&, const Graph<>&) = nullptr;

  Outcome (*on_cpu)(Runner&, const Call&) = nullptr;
  Outcome (*on_gpu)(Runner&, const Call&) = nullptr;
};

struct Catalogue {
  std::vector<CompiledMeasure> measures;
};

// The build writes this function, from the sources in measures/ that it links. See alhena_add_analyzer.
void add_linked_measures(Catalogue& catalogue);

// Throws JobError if there is none.
const CompiledMeasure& compiled_named(std::string_view name);

// What one measure asks of the graph.
struct Demand {
  std::string name;
  GraphNeeds needs;
};

// With the measures' default options, or with those of the calls.
std::vector<Demand> demands_of(std::span<const std::string> names);
std::vector<Demand> demands_of(std::span<const Call> calls);

// Changes `reading` as far as all these measures allow, such as to drop weights that none uses, and gives the layouts
// that they need.
Layouts plan_reading(std::span<const Demand> demands, ReadOptions& reading);

// Throws JobError if the measures would each have had the graph's parallel edges merged in another way.
void require_one_merge(std::span<const Demand> demands, const ReadOptions& reading, const Graph<>& graph);

}  // namespace alhena::detail
