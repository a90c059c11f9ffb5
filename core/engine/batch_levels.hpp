// Levels (levels.hpp) for a batch of searches at once. A message has a column for each search, and a vertex takes part
// in a step only in the columns of the searches that have it in that level.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/engine/searches.hpp"
#include "alhena/core/engine/vector_steps.hpp"

namespace alhena {
namespace detail {

// An end of a vector step, as InEveryColumn is.
struct BatchLevel {
  Members vertices;
  const std::uint64_t* searches = nullptr;  // of each

  ALHENA_HD std::uint64_t among(std::size_t i, IdRange columns) const {
    return searches[i] & (~std::uint64_t{0} >> (kMostSearches - columns.size()) << columns.begin);
  }
  ALHENA_HD ColumnHint hint(std::size_t i, IdRange columns = {0, kMostSearches}) const {
    return static_cast<ColumnHint>(among(i, columns) | among(i, columns) >> 32);
  }
  template <class Body>
  ALHENA_HD void for_each(std::size_t i, IdRange columns, const Body& body) const {
    for_each_bit(among(i, columns), body);
  }

  template <class R, class MessageOf>
  ALHENA_HD void write(std::size_t i, typename R::Message* row, std::size_t width, const MessageOf& message_of) const {
    for (std::size_t column = 0; column < padded_width(width); ++column) row[column] = silence<R>();
    for_each_bit(searches[i], [&](std::size_t column) { row[column] = message_of(column); });
  }
};

struct KeepLevel {
  Vertex* vertices;
  std::uint64_t* searches;
  Members last;
  View<const std::uint64_t> arrivals;

  ALHENA_HD void operator()(std::size_t i) const {
    vertices[i] = last[i];
    searches[i] = arrivals[last[i]];
  }
};

template <class Function>
struct ApplyToSearches {
  Function function;
  BatchLevel level;

  ALHENA_HD void operator()(std::size_t i) const {
    for_each_bit(level.searches[i], [&](std::size_t search) { function(level.vertices[i], search); });
  }
};

}  // namespace detail

// In the columns of the other searches a vertex sends the identity, which no edge may change.
template <class R, class EdgeData>
concept VectorRuleWithoutAlong = VectorRuleFor<R, EdgeData> && detail::LacksAlong<R>;

// Every call that is not const is collective. It keeps 12 bytes for each vertex of each level.
template <class Engine>
class BatchLevels {
 public:
  explicit BatchLevels(Engine& engine) : engine_(engine), searches_(engine), stepper_(engine) {}

  // As Searches::start.
  void start(std::span<const VertexId> sources) {
    searches_.start(sources);
    width_ = sources.size();
    levels_.clear();
    keep_last();
  }

  // As in Searches, but each level is kept.
  bool advance() {
    if (!searches_.advance()) return false;
    keep_last();
    return true;
  }
  const Searches<Engine>& searches() const { return searches_; }

  // Calls function(source, search) for each search.
  template <class Function>
  void process_sources(const Function& function) {
    context_of(engine_).backend.for_each(level(0).vertices.count,
                                         detail::ApplyToSearches<Function>{function, level(0)});
  }

  // Forward steps from each level into the next.
  template <VectorRuleWithoutAlong<typename Engine::EdgeDataType> R>
  void descend(const R& rule) {
    for (std::size_t into = 1; into < levels_.size(); ++into) {
      stepper_.step(rule, width_, level(into - 1), level(into), Direction::forward);
    }
  }

  // Backward steps into each level from the one after it, deepest first, and last into level `first`. Unlike in Levels,
  // a vertex with no successor gets a slot too, with the combiner's identity.
  template <VectorRuleWithoutAlong<typename Engine::EdgeDataType> R>
  void retreat(const R& rule, std::uint32_t first = 0) {
    for (std::size_t from = levels_.size(); from > first; --from) {
      stepper_.step(rule, width_, level(from), level(from - 1), Direction::backward);
    }
  }

 private:
  struct Kept {
    typename Engine::Device::template Array<Vertex> vertices;
    typename Engine::Device::template Array<std::uint64_t> searches;
  };

  void keep_last() {
    auto& backend = context_of(engine_).backend;
    const detail::Workspace workspace(backend, "levels of a batch of searches");
    const detail::Members members = members_of(searches_.last());
    Kept& kept = levels_.emplace_back(
        Kept{workspace.template unset<Vertex>(members.count), workspace.template unset<std::uint64_t>(members.count)});
    backend.for_each(members.count,
                     detail::KeepLevel{kept.vertices.data(), kept.searches.data(), members, searches_.arrivals()});
  }

  // The one after the last is empty.
  detail::BatchLevel level(std::size_t number) const {
    if (number == levels_.size()) return {};
    const Kept& kept = levels_[number];
    return {{kept.vertices.data(), kept.vertices.size()}, kept.searches.data()};
  }

  Engine& engine_;
  Searches<Engine> searches_;
  detail::VectorStepper<Engine> stepper_;
  std::size_t width_ = 0;
  std::vector<Kept> levels_;
};

}  // namespace alhena
