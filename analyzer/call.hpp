// One run's options: checked against the measure's description, and then bound to a graph.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/analyzer/checkpoint/settings.hpp"
#include "alhena/analyzer/measure.hpp"
#include "alhena/analyzer/measure_options.hpp"
#include "alhena/analyzer/notices.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::detail {

struct CompiledMeasure;

// Throws JobError. Options are the same on every rank, so every rank does.
[[noreturn]] void refuse_argument(const std::string& message);

class Call {
 public:
  // Throws JobError for an unknown measure or option, a value of the wrong type, or options that conflict.
  Call(std::string_view measure, MeasureOptions options);

  const CompiledMeasure& compiled() const { return *compiled_; }
  const Measure& measure() const;

  bool has(std::string_view name) const { return options_.contains(name); }

  // A real is a double, a count a std::uint64_t, a flag a bool, and a choice a std::string.
  template <class T>
  std::optional<T> get(std::string_view name) const {
    const T* const value = find<T>(name);
    return value != nullptr ? std::optional(*value) : std::nullopt;
  }

  // Whether its option `weights` says that they are strengths, and not lengths.
  bool reads_strengths() const { return get<std::string>("weights") == "strength"; }

  // What a checkpoint records, or nothing if the measure cannot resume.
  std::optional<std::vector<Setting>> settings() const;

  // An option of vertices or of weights, as a checkpoint records it.
  Setting setting_of(const std::string& name) const;

  // Finds the vertices that options name, and reads their files. Collective, and throws JobError.
  void bind(const Graph<>& graph, const NoticeListener& notice);

  // These need `bind`. An absent option gives no vertices, or null.
  VertexId vertex(const std::string& name) const { return vertices(name).at(0); }
  const std::vector<VertexId>& vertices(const std::string& name) const { return vertices_.at(name); }
  const VertexValues<double>* weights(const std::string& name) const;

  template <class T>
  const VertexValues<T>* values(std::string_view name) const {
    const auto* const given = find<std::any>(name);
    if (given == nullptr) return nullptr;
    const auto* const typed = std::any_cast<const VertexValues<T>*>(given);
    if (typed == nullptr) refuse_argument(std::string(name) + " has values of the wrong type");
    return *typed;
  }

 private:
  template <class T>
  const T* find(std::string_view name) const {
    const auto found = options_.find(name);
    return found != options_.end() ? std::get_if<T>(&found->second.value) : nullptr;
  }

  const CompiledMeasure* compiled_;
  MeasureOptions options_;
  std::map<std::string, std::vector<VertexId>> vertices_;
  std::map<std::string, std::shared_ptr<const VertexValues<double>>> weights_;  // those from files
};

}  // namespace alhena::detail
