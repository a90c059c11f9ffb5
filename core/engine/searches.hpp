// Up to 64 breadth-first searches at once, with a bit for each (Then et al., 2014). In a small world most of them reach
// a vertex at one of two or three depths, and those that come together share the work of its edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "alhena/core/base/bits.hpp"
#include "alhena/core/engine/engine.hpp"

namespace alhena {

inline constexpr std::size_t kMostSearches = 64;

namespace detail {

struct JoinBits {
  static constexpr bool kIdempotent = true;
  ALHENA_HD static constexpr std::uint64_t identity() { return 0; }
  ALHENA_HD constexpr std::uint64_t operator()(std::uint64_t a, std::uint64_t b) const { return a | b; }
};

struct SpreadSearches {
  using Message = std::uint64_t;
  using Combine = JoinBits;

  View<std::uint64_t> seen;
  View<std::uint64_t> arrivals;
  std::uint64_t all;

  ALHENA_HD std::uint64_t signal(Vertex source) const { return arrivals[source]; }
  void prefetch(Vertex target) const { seen.prefetch(target); }
  ALHENA_HD bool wants(Vertex target) const { return seen[target] != all; }
  ALHENA_HD bool wants(Vertex target, std::uint64_t searches) const { return (searches & ~seen[target]) != 0; }
  ALHENA_HD bool slot(Vertex target, std::uint64_t searches) const {
    arrivals[target] = searches & ~seen[target];
    seen[target] |= searches;
    return arrivals[target] != 0;
  }
};

struct BeginSearches {
  SpreadSearches rule;
  const Vertex* sources;
  const std::uint64_t* searches;
  ALHENA_HD void operator()(std::size_t i) const { rule.slot(sources[i], searches[i]); }
};

struct IsNewlyReached {
  View<const std::uint64_t> seen, arrivals;
  ALHENA_HD bool operator()(Vertex vertex) const { return seen[vertex] == arrivals[vertex]; }
};

}  // namespace detail

// Every call that is not const is collective. A batch costs what it reaches, and never a pass over the other vertices.
template <class Engine>
class Searches {
  using Frontier = typename Engine::Frontier;

 public:
  explicit Searches(Engine& engine)
      : engine_(engine),
        seen_(engine.vertex_array(std::uint64_t{0})),
        arrivals_(engine.vertex_array(std::uint64_t{0})),
        reached_(context_of(engine).backend.make_queue(context_of(engine).owned)) {}

  // Begins search i at sources[i], and ends any before. Throws JobError if one is not a vertex, or they are too many.
  void start(std::span<const VertexId> sources) {
    auto& context = context_of(engine_);
    const std::map<VertexId, std::uint64_t> searches_from = group(sources);
    const IdRange owned = engine_.graph().owned();
    const auto first = searches_from.lower_bound(owned.begin);
    const auto count = static_cast<std::size_t>(std::distance(first, searches_from.lower_bound(owned.end)));
    HostArray<Vertex> vertices(count);
    HostArray<std::uint64_t> searches(count);
    auto source = first;
    for (std::size_t i = 0; i < count; ++i, ++source) {
      vertices[i] = {context.shard.order.index_of()[source->first - owned.begin]};
      searches[i] = source->second;
    }

    const detail::Members reached{reached_.data(), reached_.size()};
    detail::apply_to_members(context.backend, detail::Assign<std::uint64_t>{seen_.view(), 0}, reached, Sum{});
    reached_.clear();
    all_ = sources.empty() ? 0 : ~std::uint64_t{0} >> (kMostSearches - sources.size());
    depth_ = 0;
    last_ = {context.backend.upload(std::move(vertices)), count, searches_from.size()};
    const auto shared = context.backend.share(searches);
    context.backend.for_each(count, detail::BeginSearches{spread(), members_of(last_).list, shared.data()});
    note_reached();
  }

  // Takes every search a step forward. Returns false, and leaves last() empty, if none found a vertex.
  bool advance() {
    last_ = engine_.process_edges(spread(), last_);
    if (last_.empty()) return false;
    ++depth_;
    note_reached();
    return true;
  }

  // The vertices that lie depth() hops from some source. For each of those, arrivals() has bit i set if sources[i] is
  // one.
  const Frontier& last() const { return last_; }
  std::uint32_t depth() const { return depth_; }
  View<const std::uint64_t> arrivals() const { return arrivals_.view(); }

 private:
  std::map<VertexId, std::uint64_t> group(std::span<const VertexId> sources) const {
    if (sources.size() > kMostSearches)
      throw JobError("at most 64 searches run at once, not " + std::to_string(sources.size()), ErrorKind::argument);
    std::map<VertexId, std::uint64_t> searches_from;
    for (std::size_t i = 0; i < sources.size(); ++i) searches_from[sources[i]] |= std::uint64_t{1} << i;
    const auto stray = searches_from.lower_bound(engine_.graph().vertices());
    if (stray != searches_from.end()) {
      throw JobError("vertex " + std::to_string(stray->first) + " is not among the graph's " +
                         std::to_string(engine_.graph().vertices()),
                     ErrorKind::argument);
    }
    return searches_from;
  }

  detail::SpreadSearches spread() { return {seen_.view(), arrivals_.view(), all_}; }

  void note_reached() {
    context_of(engine_).choose(detail::IsNewlyReached{seen_.view(), arrivals()}, members_of(last_), reached_);
  }

  Engine& engine_;
  typename Engine::template Array<std::uint64_t> seen_;  // the searches that have reached each vertex
  typename Engine::template Array<std::uint64_t> arrivals_;
  typename Engine::Device::Queue reached_;  // by any of them
  Frontier last_;
  std::uint64_t all_ = 0;
  std::uint32_t depth_ = 0;
};

}  // namespace alhena
