// Hands out active vertices in order of a priority, a bucket at a time. Vertices beyond the current bucket wait in one
// pile, which is sorted through only when the bucket runs dry (the near and far piles of Davidson et al., 2014).
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "alhena/core/engine/engine.hpp"

namespace alhena {
namespace detail {

// A vertex's state. One that is handed out stays listed in the pile until the pile is next sorted through. These are
// bits so that the functions below need no branches, which would be mispredicted half the time.
inline constexpr unsigned kListed = 1;
inline constexpr unsigned kWaiting = 2;

template <class Priority>
struct InBucket {
  Priority priority;
  double limit;
  ALHENA_HD bool operator()(Vertex vertex) const { return priority(vertex) <= limit; }
};

// Chooses the waiting vertices of the bucket.
template <class Priority>
struct TakeFromPile {
  InBucket<Priority> in_bucket;
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned taken = state[vertex] & kWaiting * in_bucket(vertex);
    state[vertex] = static_cast<std::uint8_t>(state[vertex] ^ taken);
    return taken != 0;
  }
};

// Has a vertex wait unless it is in the bucket, and chooses it if it must be listed.
template <class Priority>
struct AddToPile {
  InBucket<Priority> in_bucket;
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned listed = state[vertex] & kListed;
    const unsigned waits = !in_bucket(vertex);
    state[vertex] = static_cast<std::uint8_t>(listed | waits * (kListed | kWaiting));
    return waits > listed;
  }
};

struct StaysInPile {
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned waits = state[vertex] / kWaiting;
    state[vertex] = static_cast<std::uint8_t>(waits * (kListed | kWaiting));
    return waits != 0;
  }
};

template <class Priority>
struct PriorityIfWaiting {
  Priority priority;
  View<const std::uint8_t> state;

  ALHENA_HD double operator()(Vertex vertex) const {
    return (state[vertex] & kWaiting) != 0 ? static_cast<double>(priority(vertex)) : Min::identity<double>();
  }
};

}  // namespace detail

// `Priority` maps a Vertex to a finite number, lowest first. A bucket spans from the lowest waiting priority to that
// plus the width. A width of 0 gives one priority at a time. Any other doubles whenever a bucket has fewer edges than
// it leaves vertices in the pile, since sorting through those again would cost more than working in order saves.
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
        state_(engine.vertex_array(std::uint8_t{0})),
        pile_(context_.backend.make_queue(context_.owned)),
        spare_(context_.backend.make_queue(context_.owned)) {}

  // Takes vertices that have become active, and returns those of the current bucket. A waiting vertex whose priority
  // falls need be given again only if it falls into that bucket. If it has none, moves on to the next bucket that has.
  // Empty only when nothing waits. Collective.
  Frontier next(const Frontier& changed) {
    const detail::Members members = members_of(changed);
    context_.choose(detail::AddToPile<Priority>{in_bucket_, state_.view()}, members, pile_);
    context_.choose(in_bucket_, members, context_.chosen);
    Frontier bucket = context_.take_chosen();
    return bucket.empty() ? open_next_bucket() : std::move(bucket);
  }

  // The highest priority of the current bucket, and a predicate for belonging to it.
  double limit() const { return in_bucket_.limit; }
  const detail::InBucket<Priority>& in_bucket() const { return in_bucket_; }

 private:
  // A pile with one in this many of the vertices is listed afresh in their order, which makes later passes sequential.
  static constexpr std::size_t kLargePile = 16;

  Frontier open_next_bucket() {
    const double next_limit = limit() + width_;
    Frontier bucket = are_close_ ? take_up_to(next_limit) : Frontier();
    if (bucket.empty()) {
      const detail::PriorityIfWaiting<Priority> waiting{in_bucket_.priority, state_.view()};
      const double lowest =
          engine_.communicator().all_reduce(detail::apply_to_members(context_.backend, waiting, pile(), Min{}), Min{});
      if (lowest == Min::identity<double>()) return {};
      are_close_ = width_ > 0 && lowest <= next_limit;
      bucket = take_up_to(lowest + width_);
    }
    handed_out_ += members_of(bucket).count;
    if (handed_out_ + (pile_.size() - tidy_size_) > pile_.size() / 4) tidy_pile();

    if (width_ > 0) {
      const detail::CountActiveEdges count{members_of(bucket), context_.out_degrees.data(), nullptr};
      const auto edges = static_cast<std::int64_t>(context_.backend.reduce(count.sources.count, count, Sum{}));
      if (engine_.communicator().sum(edges - static_cast<std::int64_t>(pile_.size())) < 0) width_ *= 2;
    }
    return bucket;
  }

  void tidy_pile() {
    const bool is_large = pile_.size() > context_.owned / kLargePile;
    const detail::Members candidates = is_large ? detail::Members{nullptr, context_.owned} : pile();
    context_.choose(detail::StaysInPile{state_.view()}, candidates, spare_);
    pile_.clear();
    std::swap(pile_, spare_);
    tidy_size_ = pile_.size();
    handed_out_ = 0;
  }

  detail::Members pile() const { return {pile_.data(), pile_.size()}; }

  Frontier take_up_to(double limit) {
    in_bucket_.limit = limit;
    context_.choose(detail::TakeFromPile<Priority>{in_bucket_, state_.view()}, pile(), context_.chosen);
    return context_.take_chosen();
  }

  Engine& engine_;
  detail::Context<typename Engine::Device>& context_;
  detail::InBucket<Priority> in_bucket_;
  double width_;
  bool are_close_ = false;  // the last bucket began where the one before ended, so the next is not searched for
  std::size_t tidy_size_ = 0;
  std::size_t handed_out_ = 0;  // since the pile was tidied
  typename Engine::template Array<std::uint8_t> state_;
  Queue pile_;
  Queue spare_;
};

}  // namespace alhena
