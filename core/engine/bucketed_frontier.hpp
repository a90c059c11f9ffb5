// Hands out active vertices in order of a priority, a bucket at a time. Vertices beyond the current bucket wait in one
// pile, which is sorted through only when the bucket runs dry (the near and far piles of Davidson et al., 2014).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "alhena/core/engine/engine.hpp"
#include "alhena/core/engine/local_rounds.hpp"
#include "alhena/core/engine/piles.hpp"

namespace alhena {

// `Priority` maps a Vertex to a finite number, lowest first. A bucket spans from the lowest waiting priority to that
// plus the width. A width of 0 gives one priority at a time. Any other doubles whenever a bucket has fewer edges than
// it leaves vertices in the pile, since sorting through those again would cost more than working in order saves.
template <class Engine, class Priority>
class BucketedFrontier {
  using Frontier = typename Engine::Frontier;

 public:
  BucketedFrontier(Engine& engine, Priority priority, double width)
      : engine_(engine),
        context_(context_of(engine)),
        piles_{{priority, Max::identity<double>()},
               width,
               context_.backend.make_queue(context_.owned),
               context_.backend.make_queue(context_.owned),
               {}} {}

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
    const bool is_alone = engine_.communicator().size() == 1 && piles_.pile.size() == 0;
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
    for (Frontier& active = traversal.active; !(active = next(active)).empty();) {
      const VertexId signalled = active.size();
      if constexpr (kIsIdempotent<R>) {
        active = local->process_edges(detail::rule_from(rules, limit()), active, in_bucket());
      } else {
        active = engine_.process_edges(detail::rule_from(rules, limit()), active);
      }
      traversal.end_round(signalled, active.size());
    }
  }

  // Takes vertices that have become active, and returns those of the current bucket. A waiting vertex whose priority
  // falls need be given again only if it falls into that bucket. If it has none, moves on to the next bucket that has.
  // Empty only when nothing waits. Collective.
  Frontier next(const Frontier& changed) {
    prepare_state();
    const detail::Members members = members_of(changed);
    context_.choose(detail::AddToPile<Priority>{piles_.in_bucket, piles_.state.view()}, members, piles_.pile);
    context_.choose(piles_.in_bucket, members, context_.chosen);
    Frontier bucket = context_.take_chosen();
    return bucket.empty() ? open_next_bucket() : std::move(bucket);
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

  Frontier open_next_bucket() {
    const double next_limit = limit() + piles_.width;
    Frontier bucket = are_close_ ? take_up_to(next_limit) : Frontier();
    if (bucket.empty()) {
      const detail::PriorityIfWaiting<Priority> waiting{piles_.in_bucket.priority, piles_.state.view()};
      const double lowest =
          engine_.communicator().all_reduce(detail::apply_to_members(context_.backend, waiting, pile(), Min{}), Min{});
      if (lowest == Min::identity<double>()) return {};
      are_close_ = piles_.width > 0 && lowest <= next_limit;
      bucket = take_up_to(lowest + piles_.width);
    }
    handed_out_ += members_of(bucket).count;
    if (handed_out_ + (piles_.pile.size() - tidy_size_) > piles_.pile.size() / 4) tidy_pile();

    if (piles_.width > 0) {
      const auto edges = static_cast<std::int64_t>(detail::edges_here(context_, bucket, {0, 1}));
      if (engine_.communicator().sum(edges - static_cast<std::int64_t>(piles_.pile.size())) < 0) piles_.width *= 2;
    }
    return bucket;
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

  detail::Members pile() const { return {piles_.pile.data(), piles_.pile.size()}; }

  Frontier take_up_to(double limit) {
    piles_.in_bucket.limit = limit;
    context_.choose(detail::TakeFromPile<Priority>{piles_.in_bucket, piles_.state.view()}, pile(), context_.chosen);
    return context_.take_chosen();
  }

  Engine& engine_;
  detail::Context<typename Engine::Device>& context_;
  detail::Piles<typename Engine::Device, Priority> piles_;
  bool are_close_ = false;  // the last bucket began where the one before ended, so the next is not searched for
  std::size_t tidy_size_ = 0;
  std::size_t handed_out_ = 0;  // since the pile was tidied
};

}  // namespace alhena
