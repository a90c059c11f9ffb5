// Breadth-first search as a frame for other work: a rule carries values from each level to the next, and then back.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "alhena/core/engine/engine.hpp"

namespace alhena {
namespace detail {

inline constexpr std::uint32_t kNoLevel = Min::identity<std::uint32_t>();

// The rule, for the targets of one level only.
template <class R>
struct IntoLevel : R {
  static_assert(!ServesEveryTarget<R>, "a rule that goes between levels cannot have kEveryTarget");
  View<const std::uint32_t> level_of;
  std::uint32_t level;

  void prefetch(Vertex target) const { level_of.prefetch(target); }
  ALHENA_HD bool wants(Vertex target) const { return level_of[target] == level && detail::wants<R>(*this, target); }
};

// The rule, for the targets that have no level yet, which it gives one.
template <class R>
struct IntoNewLevel : R {
  static_assert(!ServesEveryTarget<R>, "a rule that goes between levels cannot have kEveryTarget");
  View<std::uint32_t> level_of;
  std::uint32_t level;

  void prefetch(Vertex target) const { level_of.prefetch(target); }
  ALHENA_HD bool wants(Vertex target) const { return level_of[target] == kNoLevel && detail::wants<R>(*this, target); }
  ALHENA_HD bool slot(Vertex target, const typename R::Message& message) const {
    level_of[target] = level;
    R::slot(target, message);
    return true;
  }
};

struct DoNothing {
  ALHENA_HD void operator()(Vertex) const {}
};

template <class Function>
struct LeaveLevel {
  Function function;
  View<std::uint32_t> level_of;

  ALHENA_HD void operator()(Vertex vertex) const {
    function(vertex);
    level_of[vertex] = kNoLevel;
  }
};

}  // namespace detail

// The levels of one search at a time. Its rules are as for process_edges, but without kEveryTarget, and what their
// slots return is ignored. Every call that is not const is collective.
template <class Engine>
class Levels {
  using Frontier = typename Engine::Frontier;

 public:
  explicit Levels(Engine& engine) : engine_(engine), level_of_(engine.vertex_array(detail::kNoLevel)) {}

  // Begins a search, with the source for level 0. Throws JobError if it is not a vertex.
  void start(VertexId source) {
    if (!levels_.empty()) engine_.fill(level_of_, detail::kNoLevel, engine_.all_vertices());
    levels_.clear();
    levels_.push_back(engine_.only(source));
    engine_.fill(level_of_, 0, last());
  }

  // The deepest level so far, and its number. A search must have begun.
  const Frontier& last() const { return levels_.back(); }
  std::uint32_t depth() const { return static_cast<std::uint32_t>(levels_.size() - 1); }

  // A forward step from the last level to the vertices that are in none. Those that get a message are the next level.
  // Returns false, and adds no level, if there are none.
  template <RuleFor<typename Engine::EdgeDataType> R>
  bool advance(const R& rule) {
    Frontier next = engine_.process_edges(detail::IntoNewLevel<R>{rule, level_of_.view(), depth() + 1}, last());
    if (next.empty()) return false;
    levels_.push_back(std::move(next));
    return true;
  }

  // Backward steps from each level into the one before it, deepest first, and last into level `first`.
  template <RuleFor<typename Engine::EdgeDataType> R>
  void retreat(const R& rule, std::uint32_t first = 0) {
    for (std::uint32_t level = depth(); level > first; --level) {
      engine_.process_edges(detail::IntoLevel<R>{rule, level_of_.view(), level - 1}, levels_[level],
                            Direction::backward);
    }
  }

  // Ends the search, in time that follows its size, where the next `start` would pass over all vertices. On the way it
  // calls the function once for each vertex that was reached, and at most once for any other.
  template <VertexFunction Function>
  void finish(const Function& function) {
    const detail::LeaveLevel<Function> leave{function, level_of_.view()};
    VertexId reached = 0;
    for (const Frontier& level : levels_) reached += level.size();
    if (reached > engine_.graph().vertices() / kFarSearch) {
      engine_.process_vertices(leave, engine_.all_vertices());
    } else {
      for (const Frontier& level : levels_) engine_.process_vertices(leave, level);
    }
    levels_.clear();
  }
  void finish() { finish(detail::DoNothing{}); }

 private:
  // After a search that reached one in this many of the vertices, it is quicker to visit them all in their order.
  static constexpr VertexId kFarSearch = 8;

  Engine& engine_;
  typename Engine::template Array<std::uint32_t> level_of_;
  std::vector<Frontier> levels_;
};

// A whole search with no way back: as Levels::advance until it ends, but no level is kept. Collective.
template <class Engine, RuleFor<typename Engine::EdgeDataType> R>
void search_levels(Engine& engine, VertexId source, const R& rule) {
  auto frontier = engine.only(source);
  auto level_of = engine.vertex_array(detail::kNoLevel);
  engine.fill(level_of, 0, frontier);
  const auto into = [&](std::uint32_t level) { return detail::IntoNewLevel<R>{rule, level_of.view(), level}; };
  detail::traverse(engine, into, std::move(frontier), Direction::forward, [](const Round&, VertexId) {});
}

}  // namespace alhena
