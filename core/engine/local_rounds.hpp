// Lets each rank make progress on its own edges between exchanges. On a graph with long paths, that turns a collective
// step for each hop into one for each crossing between ranks.
#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/engine/engine.hpp"

namespace alhena {
namespace detail {

// What a vertex is owed when the local rounds end.
inline constexpr std::uint8_t kOwesMirrors = 1;  // it has signalled on this rank only
inline constexpr std::uint8_t kOwesSignal = 2;   // it has changed since it last signalled

// Sets and clears marks, and chooses the vertices that had none.
struct Mark {
  View<std::uint8_t> marks;
  std::uint8_t set;
  std::uint8_t clear;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const std::uint8_t before = marks[vertex];
    marks[vertex] = static_cast<std::uint8_t>((before | set) & ~clear);
    return before == 0;
  }
};

// Chooses the vertices that have a mark, and takes it off unless it is to be kept.
struct TakeMark {
  View<std::uint8_t> marks;
  std::uint8_t mark;
  std::uint8_t keep;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const bool has = (marks[vertex] & mark) != 0;
    marks[vertex] &= keep;
    return has;
  }
};

}  // namespace detail

template <class Engine>
class LocalRounds {
  using Frontier = typename Engine::Frontier;
  using Queue = typename Engine::Device::Queue;

 public:
  explicit LocalRounds(Engine& engine)
      : engine_(engine),
        context_(context_of(engine)),
        room_(engine.communicator().size() > 1 ? context_.owned : 0),
        marks_(context_.filled(room_, std::uint8_t{0})),
        marked_(context_.backend.make_queue(room_)),
        active_(context_.backend.make_queue(room_)) {}

  // As a forward process_edges, except that a vertex that changes and satisfies `again` may signal at once, without
  // waiting for the next call. Returns the vertices that have changed since they last signalled. The rule's combiner
  // is idempotent, its slot returns bool, and its changes must come to an end. Collective.
  template <RuleFor<typename Engine::EdgeDataType> R, VertexFunction Predicate>
  Frontier process_edges(const R& rule, const Frontier& active, const Predicate& again) {
    return run(rule, active, again, [](detail::Members) { return true; });
  }

  // For the engine: a rank stops going ahead once goes_on(the next sources) is false.
  template <class R, class Predicate, class GoesOn>
  friend Frontier process_edges_while(LocalRounds& rounds, const R& rule, const Frontier& active,
                                      const Predicate& again, const GoesOn& goes_on) {
    return rounds.run(rule, active, again, goes_on);
  }

 private:
  static constexpr IdRange kForward{0, 1};
  static constexpr std::uint8_t kKeepAll = 0xff;

  template <class R, class Predicate, class GoesOn>
  Frontier run(const R& rule, const Frontier& active, const Predicate& again, const GoesOn& goes_on) {
    static_assert(detail::Idempotent<typename R::Combine> && std::is_same_v<detail::SlotResult<R>, bool> &&
                  !detail::ServesEveryTarget<R>);
    if (engine_.communicator().size() == 1 || detail::is_dense(context_, rule, active, kForward)) {
      return engine_.process_edges(rule, active);
    }
    context_.require(Layouts{.push = true}, kForward);
    for (detail::Members sources = members_of(active); sources.count > 0; sources = contents(active_)) {
      context_.choose(detail::Mark{marks_.view(), detail::kOwesMirrors, detail::kOwesSignal}, sources, marked_);
      const detail::Members changed = step(rule, sources, detail::Reach::this_rank);
      active_.clear();
      context_.choose(again, changed, active_);
      if (!goes_on(contents(active_))) active_.clear();
    }
    context_.choose(detail::TakeMark{marks_.view(), detail::kOwesMirrors, kKeepAll}, contents(marked_), active_);
    step(rule, contents(active_), detail::Reach::other_ranks);
    context_.choose(detail::TakeMark{marks_.view(), detail::kOwesSignal, 0}, contents(marked_), context_.chosen);
    marked_.clear();
    active_.clear();
    return context_.take_chosen();
  }

  static detail::Members contents(const Queue& queue) { return {queue.data(), queue.size()}; }

  // Marks the vertices that change, and returns them: they stay readable until the next step.
  template <class R>
  detail::Members step(const R& rule, detail::Members sources, detail::Reach reach) {
    detail::sparse_step<typename Engine::EdgeDataType>(context_, rule, sources, kForward, reach);
    const detail::Members changed = contents(context_.chosen);
    context_.chosen.clear();
    context_.choose(detail::Mark{marks_.view(), detail::kOwesSignal, 0}, changed, marked_);
    return changed;
  }

  Engine& engine_;
  detail::Context<typename Engine::Device>& context_;
  std::size_t room_;
  typename Engine::template Array<std::uint8_t> marks_;
  Queue marked_;
  Queue active_;
};

}  // namespace alhena
