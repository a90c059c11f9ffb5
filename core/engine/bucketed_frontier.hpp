// Hands out active vertices in order of a priority, a bucket at a time. Vertices beyond the current bucket wait in one
// pile, which is sorted through only when the bucket runs dry (the near and far piles of Davidson et al., 2014).
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "alhena/core/engine/engine.hpp"

namespace alhena {
namespace detail {

// A vertex that is handed out stays listed in the pile until the pile is next sorted through.
enum class PileState : std::uint8_t { absent, waiting, handed_out };

template <class Priority>
struct InBucket {
  Priority priority;
  double limit;
  ALHENA_HD bool operator()(Vertex vertex) const { return priority(vertex) <= limit; }
};

// Chooses the vertices of the bucket.
template <class Priority>
struct TakeFromPile {
  InBucket<Priority> in_bucket;
  View<PileState> state;
  bool only_waiting;

  ALHENA_HD bool operator()(Vertex vertex) const {
    if ((only_waiting && state[vertex] != PileState::waiting) || !in_bucket(vertex)) return false;
    if (state[vertex] == PileState::waiting) state[vertex] = PileState::handed_out;
    return true;
  }
};

// Chooses the vertices to be listed in the pile.
template <class Priority>
struct AddToPile {
  InBucket<Priority> in_bucket;
  View<PileState> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    if (in_bucket(vertex)) return false;
    const bool is_listed = state[vertex] != PileState::absent;
    state[vertex] = PileState::waiting;
    return !is_listed;
  }
};

struct StaysInPile {
  View<PileState> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    if (state[vertex] == PileState::handed_out) state[vertex] = PileState::absent;
    return state[vertex] == PileState::waiting;
  }
};

template <class Priority>
struct PriorityIfWaiting {
  Priority priority;
  View<const PileState> state;

  ALHENA_HD double operator()(Vertex vertex) const {
    return state[vertex] == PileState::waiting ? static_cast<double>(priority(vertex)) : Min::identity<double>();
  }
};

}  // namespace detail

// `Priority` maps a Vertex to a finite number, lowest first. A bucket spans from the lowest waiting priority to that
// plus the width. A width of 0 gives one priority at a time. Any other doubles whenever a bucket has fewer edges than
// the pile has vertices, since sorting through the pile would then cost more than working in order saves.
template <class Engine, class Priority>
class BucketedFrontier {
  using Frontier = typename Engine::Frontier;
  using Queue = typename Engine::Device::Queue;

 public:
  BucketedFrontier(Engine& engine, Priority priority, double width)
      : engine_(engine),
        context_(context_of(engine)),
        in_bucket_{priority, Max::identity<double>()},
        width_(width),
        state_(engine.vertex_array(detail::PileState::absent)),
        pile_(context_.backend.make_queue(context_.owned)),
        spare_(context_.backend.make_queue(context_.owned)) {}

  // Takes vertices that have become active, and returns those of the current bucket. A waiting vertex whose priority
  // falls need be given again only if it falls into that bucket. If it has none, moves on to the next bucket that has.
  // Empty only when nothing waits. Collective.
  Frontier next(const Frontier& changed) {
    const detail::Members members = members_of(changed);
    context_.choose(detail::AddToPile<Priority>{in_bucket_, state_.view()}, members, pile_);
    context_.choose(detail::TakeFromPile<Priority>{in_bucket_, state_.view(), false}, members, context_.chosen);
    Frontier bucket = context_.take_chosen();
    return bucket.empty() ? open_next_bucket() : std::move(bucket);
  }

  // The highest priority of the current bucket, and a predicate for belonging to it.
  double limit() const { return in_bucket_.limit; }
  const detail::InBucket<Priority>& in_bucket() const { return in_bucket_; }

 private:
  Frontier open_next_bucket() {
    const Communicator& communicator = engine_.communicator();
    const detail::Members pile{pile_.data(), pile_.size()};
    const detail::PriorityIfWaiting<Priority> waiting{in_bucket_.priority, state_.view()};
    const double lowest =
        communicator.all_reduce(detail::apply_to_members(context_.backend, waiting, pile, Min{}), Min{});
    if (lowest == Min::identity<double>()) return {};
    in_bucket_.limit = lowest + width_;
    context_.choose(detail::TakeFromPile<Priority>{in_bucket_, state_.view(), true}, pile, context_.chosen);
    context_.choose(detail::StaysInPile{state_.view()}, pile, spare_);
    pile_.clear();
    std::swap(pile_, spare_);

    Frontier bucket = context_.take_chosen();
    if (width_ > 0) {
      const detail::CountActiveEdges count{members_of(bucket), context_.out_degrees.data(), nullptr};
      const auto edges = static_cast<std::int64_t>(context_.backend.reduce(count.sources.count, count, Sum{}));
      if (communicator.sum(edges - static_cast<std::int64_t>(pile.count)) < 0) width_ *= 2;
    }
    return bucket;
  }

  Engine& engine_;
  detail::Context<typename Engine::Device>& context_;
  detail::InBucket<Priority> in_bucket_;
  double width_;
  typename Engine::template Array<detail::PileState> state_;
  Queue pile_;
  Queue spare_;
};

}  // namespace alhena
