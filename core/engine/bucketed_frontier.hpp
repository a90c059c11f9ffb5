// Hands out active vertices in order of a priority, a bucket at a time. Vertices beyond the current bucket wait in one
// pile, which is sorted through only when the bucket runs dry (the near and far piles of Davidson et al., 2014). Where
// buckets must stay much smaller than the pile, its far part goes on a shelf until the buckets reach it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "alhena/core/engine/ahead_in_bucket.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/core/engine/local_rounds.hpp"
#include "alhena/core/engine/piles.hpp"

namespace alhena {

// A first guess, above 0, at a width that then shrinks as well as grows.
struct AdaptiveWidth {
  double first;
};

// `Priority` maps a Vertex to a finite number, lowest first. A bucket spans from the lowest waiting priority to that
// plus the width. A width of 0 gives one priority at a time. Any other doubles whenever a bucket costs less than
// sorting through the pile did.
template <class Engine, class Priority>
class BucketedFrontier {
  using Frontier = typename Engine::Frontier;

 public:
  BucketedFrontier(Engine& engine, Priority priority, double width)
      : engine_(engine), context_(context_of(engine)), piles_{{priority, Max::identity<double>()},
                                                              width,
                                                              false,
                                                              context_.backend.make_queue(context_.owned),
                                                              context_.backend.make_queue(context_.owned),
                                                              {}} {}

  // Buckets also narrow, even in their course, where vertices signal again and again. So no guess costs more than a
  // few times the best. Every vertex whose priority falls must be given again, and a rule may touch only the vertex
  // that it is called for. If its combiner is idempotent, its slot may run for each message.
  BucketedFrontier(Engine& engine, Priority priority, AdaptiveWidth width)
      : BucketedFrontier(engine, priority, width.first) {
    piles_.adapts = true;
  }

  // As Engine::traverse, forward, but the changed vertices signal a bucket at a time. `rules` is a rule, or a struct
  // that makes one from the bucket's limit, on the device. A vertex's priority reads only that vertex, and only its
  // slot changes it. With an idempotent combiner, the steps are those of LocalRounds within the bucket.
  template <class Rules>
  void traverse(const Rules& rules, Frontier changed) {
    traverse(rules, std::move(changed), detail::TellListener<Engine>{engine_});
  }

  // The same, but in place of ending each round it calls report(round, how many vertices signalled).
  template <class Rules, class Report>
  void traverse(const Rules& rules, Frontier changed, const Report& report) {
    using R = decltype(detail::rule_from(rules, limit()));
    static_assert(!detail::ServesEveryTarget<R>);
    const bool is_alone = engine_.communicator().size() == 1 && piles_.pile.size() == 0 && shelves_.empty();
    if (is_alone && piles_.width == Min::identity<double>()) {  // one bucket holds all, so nothing ever waits
      piles_.in_bucket.limit = piles_.width;
      return detail::traverse(engine_, detail::rule_from(rules, limit()), std::move(changed), Direction::forward,
                              report);
    }
    prepare_state();
    detail::Traversal<Engine, Rules, Report> traversal{engine_, rules, report, std::move(changed)};
    if (is_alone && detail::most_sparse_edges<R>(context_) && context_.backend.try_buckets(traversal, piles_)) return;

    std::optional<LocalRounds<Engine>> local;
    if (kIsIdempotent<R>) local.emplace(engine_);
    [[maybe_unused]] detail::SharedCosts spent{
        costs_, 1 + context_.shard.census.arcs / std::max<VertexId>(engine_.graph().vertices(), 1)};
    const auto goes_on = [this](detail::Members sources) {
      count(sources, local_sampler_.weight_of_next(sources.count));
      return !costs_.is_overspent();
    };
    for (Frontier& active = traversal.active; !(active = next(active)).empty();) {
      const VertexId signalled = active.size();
      if constexpr (kIsIdempotent<R>) {
        const auto rule = going_ahead(detail::rule_from(rules, limit()), spent);
        active = process_edges_while(*local, rule, active, hand_out(), goes_on);
      } else {
        active = engine_.process_edges(detail::rule_from(rules, limit()), active);
      }
      traversal.end_round(signalled, active.size());
    }
  }

  // Takes vertices that have become active, and returns those of the current bucket. Unless the width is adaptive, a
  // waiting vertex whose priority falls need be given again only if it falls into that bucket. If it has none, moves on
  // to the next bucket that has. Empty only when nothing waits. Collective.
  Frontier next(const Frontier& changed) {
    prepare_state();
    Frontier bucket = sort_out(changed);
    if (bucket.empty()) return open_next_bucket();
    if (!piles_.adapts) return bucket;
    count_round();
    const EdgeCount weight = sampler_.weight_of_next(bucket.size());
    count(members_of(bucket), weight);
    const bool may_have_grown = weight > 0 || engine_.communicator().size() == 1;  // threads that go ahead add theirs
    return may_have_grown && engine_.communicator().sum(costs_).is_overspent() ? narrow(bucket) : std::move(bucket);
  }

  // The highest priority of the current bucket, and a predicate for belonging to it.
  double limit() const { return piles_.in_bucket.limit; }
  const detail::InBucket<Priority>& in_bucket() const { return piles_.in_bucket; }

 private:
  // Named here, since nvcc 12.2 takes R::Combine for another type where R is a decltype.
  template <class R>
  static constexpr bool kIsIdempotent = detail::Idempotent<typename R::Combine>;

  // A pile with one in this many of the vertices is listed afresh in their order, which makes later passes sequential.
  static constexpr std::size_t kLargePile = 16;

  void prepare_state() {
    if (storage_of(piles_.state).size() < context_.owned) piles_.state = engine_.vertex_array(std::uint8_t{0});
  }

  detail::Members pile() const { return {piles_.pile.data(), piles_.pile.size()}; }
  detail::HandOut<Priority> hand_out() { return {piles_.in_bucket, piles_.state.view(), stamp_}; }
  detail::PriorityIfWaiting<Priority> if_waiting() { return {piles_.in_bucket.priority, piles_.state.view()}; }

  // Between ranks, LocalRounds must hear of every vertex that signals.
  template <class R>
  auto going_ahead(const R& rule, [[maybe_unused]] detail::SharedCosts& spent) {
    if constexpr (Engine::Device::kIsHost && !std::is_final_v<R>) {
      const bool may = piles_.adapts && engine_.communicator().size() == 1;
      return detail::AheadInBucket<R, Priority, typename Engine::Device::Queue>{
          rule, {hand_out(), may ? &piles_.pile : nullptr, &spent}};
    } else {
      return rule;
    }
  }

  template <class Function, class Combine>
  auto over_ranks(const Function& function, detail::Members among, Combine combine) {
    return engine_.communicator().all_reduce(detail::apply_to_members(context_.backend, function, among, combine),
                                             combine);
  }

  Frontier sort_out(const Frontier& changed) {
    context_.choose(detail::AddToPile<Priority>{piles_.in_bucket, piles_.state.view()}, members_of(changed),
                    piles_.pile);
    context_.choose(hand_out(), members_of(changed), context_.chosen);
    return context_.take_chosen();
  }

  Frontier open_next_bucket() {
    adjust_width();
    if (handed_out_ + (piles_.pile.size() - tidy_size_) > piles_.pile.size() / 4) tidy_pile();
    const double next_limit = limit() + piles_.width;
    Frontier bucket = are_close_ ? take_up_to(next_limit) : Frontier();
    if (bucket.empty()) {
      double lowest = over_ranks(if_waiting(), pile(), Min{});
      for (; !shelves_.empty() && shelves_.begin()->first < lowest; lowest = over_ranks(if_waiting(), pile(), Min{}))
        unshelve();
      if (lowest == Min::identity<double>()) return {};
      are_close_ = piles_.width > 0 && lowest <= next_limit;
      bucket = take_up_to(lowest + piles_.width);
    }
    handed_out_ += members_of(bucket).count;
    const std::size_t waiting = piles_.pile.size() - std::min(handed_out_, piles_.pile.size());
    if (piles_.width > 0) costs_ = {detail::edges_here(context_, bucket, {0, 1}), 0, waiting};
    count_round();
    return bucket;
  }

  Frontier take_up_to(double limit) {
    while (!shelves_.empty() && shelves_.begin()->first < limit) unshelve();
    begin_bucket(limit);
    context_.choose(detail::TakeFromPile<Priority>{piles_.in_bucket, piles_.state.view(), stamp_}, pile(),
                    context_.chosen);
    return context_.take_chosen();
  }

  void begin_bucket(double limit) {
    piles_.in_bucket.limit = limit;
    stamp_ = stamp_ % detail::kStamps + detail::kFirstStamp;
  }

  void tidy_pile() {
    const bool is_large = piles_.pile.size() > context_.owned / kLargePile;
    const detail::Members candidates = is_large ? detail::Members{nullptr, context_.owned} : pile();
    context_.choose(detail::StaysInPile{piles_.state.view()}, candidates, piles_.spare);
    piles_.pile.clear();
    std::swap(piles_.pile, piles_.spare);
    tidy_size_ = piles_.pile.size();
    handed_out_ = 0;
  }

  void count(detail::Members sources, EdgeCount weight) {
    if (weight == 0 || !piles_.adapts) return;
    const detail::CostOfSignal cost{piles_.state.view(), context_.out_degrees.data(), weight};
    costs_ = costs_ + detail::apply_to_members(context_.backend, cost, sources, Sum{});
  }

  // A round costs about as much as this many edges. The first rounds are free, since on a graph with hubs they are
  // short whatever the width, and the next few cover it all.
  void count_round() {
    constexpr std::uint64_t kFreeRounds = 32;
    constexpr EdgeCount kRound = 512;
    if (piles_.adapts && ++rounds_ > kFreeRounds)
      costs_.overhead += engine_.communicator().size() > 1 ? 8 * kRound : kRound;
  }

  void adjust_width() {
    constexpr EdgeCount kLeastShelved = 1 << 12;
    if (piles_.width == 0) return;
    const detail::BucketCosts last = engine_.communicator().sum(std::exchange(costs_, {}));
    recent_ = detail::BucketCosts{recent_.fresh / 2, recent_.repeated / 2} + last;  // one bucket's sample may be empty
    if (recent_.has_room()) {
      if (last.is_thin()) piles_.width *= 2;
    } else if (last.is_thin()) {
      const EdgeCount piled = engine_.communicator().sum(EdgeCount{piles_.pile.size()});
      if (piled > std::max(last.fresh + last.repeated, kLeastShelved)) shelve();
    } else if (recent_.is_wasteful()) {
      set_width(piles_.width / 2);
    }
  }

  void set_width(double narrower) {
    piles_.width = std::max(narrower, std::numeric_limits<double>::min());
    recent_ = {};
  }

  // Keeps the lowest part of a bucket, and lets the rest wait.
  Frontier narrow(const Frontier& bucket) {
    const Priority& priority = piles_.in_bucket.priority;
    const auto lowest = static_cast<double>(over_ranks(priority, members_of(bucket), Min{}));
    const double spread =
        over_ranks(detail::HeightAbove<Priority>{priority, lowest}, members_of(bucket), Sum{}).value();
    set_width(std::min(piles_.width, spread) / 2);
    begin_bucket(std::min(limit(), lowest + piles_.width));
    Frontier kept = sort_out(bucket);
    costs_ = {0, 0, piles_.pile.size()};
    return kept;
  }

  // Takes about half of the pile, so that a vertex is moved only a few times.
  void shelve() {
    using Waiting = detail::PriorityIfWaiting<Priority>;
    const double height = over_ranks(detail::HeightAbove<Waiting>{if_waiting(), limit()}, pile(), Sum{}).value();
    const double floor = limit() + std::max(height, 4 * piles_.width);
    context_.choose(detail::Shelve<Priority>{{piles_.in_bucket.priority, floor}, piles_.state.view()}, pile(),
                    context_.chosen);
    if (Frontier far = context_.take_chosen(); !far.empty()) shelves_.emplace(floor, std::move(far));
    tidy_pile();
  }

  void unshelve() {
    context_.choose(detail::Unshelve{piles_.state.view()}, members_of(shelves_.begin()->second), piles_.pile);
    shelves_.erase(shelves_.begin());
  }

  Engine& engine_;
  detail::Context<typename Engine::Device>& context_;
  detail::Piles<typename Engine::Device, Priority> piles_;
  std::multimap<double, Frontier> shelves_;  // by a priority that is below all of theirs
  bool are_close_ = false;  // the last bucket began where the one before ended, so the next is not searched for
  std::size_t tidy_size_ = 0;
  std::size_t handed_out_ = 0;  // since the pile was tidied
  unsigned stamp_ = detail::kFirstStamp;
  std::uint64_t rounds_ = 0;
  detail::BucketCosts costs_;   // this rank's, in this bucket
  detail::BucketCosts recent_;  // all ranks', in the last few
  detail::RoundSampler sampler_;
  detail::RoundSampler local_sampler_;
};

}  // namespace alhena
