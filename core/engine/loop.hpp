// An algorithm's rounds, and the state that carries from one to the next. Progress, statistics and checkpoints all hang
// on these.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>

#include "alhena/core/engine/vertex_array.hpp"

namespace alhena {

// A round that has just ended. The same on every rank.
struct Round {
  std::uint64_t number = 0;        // from 1
  double done = -1;                // the fraction of the work, if the algorithm can tell; 1 in the last round only
  std::optional<double> change;    // how far the round moved the values, in all
  std::optional<VertexId> active;  // or how many vertices it changed
};

namespace detail {

// An item for each owned vertex, in the back end's memory and the engine's order, or else one item on the host.
struct StatePart {
  std::byte* data;
  std::size_t item_bytes;
  bool is_per_vertex;
};

template <class Backend, class T>
StatePart state_part(VertexArray<Backend, T>& array) {
  return {reinterpret_cast<std::byte*>(array.view().data()), sizeof(T), true};
}

template <class T>
StatePart state_part(T& value) {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>,
                "a loop's state is vertex arrays and plain values. For a frontier, keep an array and select from it");
  return {reinterpret_cast<std::byte*>(&value), sizeof(T), false};
}

// Keeps loops' state between runs. Loops are numbered from 0 as they start. Both calls are collective.
class StateKeeper {
 public:
  virtual ~StateKeeper() = default;

  // Overwrites the state with what it has kept, if anything, and returns how many rounds led to that.
  virtual std::uint64_t restore(std::uint64_t loop, std::span<const StatePart> state) = 0;
  virtual void offer(std::uint64_t loop, const Round& round, std::span<const StatePart> state) = 0;
};

struct Keeping {
  std::unique_ptr<StateKeeper> keeper;
  std::uint64_t loops = 0;
};

}  // namespace detail

// A loop that can stop after any round, and go on in another run, on other ranks and devices:
//
//   for (Loop loop(engine, rank, change); change > tolerance; loop.end_round(Round{.change = change})) { ... }
//
// The state is all that a later round, or the loop's condition, reads from an earlier one: vertex arrays, and plain
// values that are the same on every rank. Neither may hold a Vertex. Collective, and free unless there are checkpoints.
template <class Engine, class... State>
class Loop {
 public:
  // The state has its first values, which a checkpoint may replace.
  explicit Loop(Engine& engine, State&... state) : engine_(engine), state_(state...), index_(keeping().loops++) {
    if (keeping().keeper) rounds_ = keeping().keeper->restore(index_, parts());
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  // How many have ended, in this run and those before it.
  std::uint64_t rounds() const { return rounds_; }

  // Numbers the round, and tells the engine. Throws if the job is to stop here.
  void end_round(Round round = {}) { end_rounds(1, round); }

  // The same for several that ran together, of which only the last is reported.
  void end_rounds(std::uint64_t count, Round round = {}) {
    round.number = rounds_ += count;
    engine_.end_round(round);
    if (keeping().keeper) keeping().keeper->offer(index_, round, parts());
  }

 private:
  using Parts = std::array<detail::StatePart, sizeof...(State)>;

  detail::Keeping& keeping() const { return keeping_of(engine_); }

  // Taken afresh each time, as an algorithm may swap its arrays.
  Parts parts() const {
    return std::apply([](State&... part) { return Parts{detail::state_part(part)...}; }, state_);
  }

  Engine& engine_;
  std::tuple<State&...> state_;
  std::uint64_t index_;
  std::uint64_t rounds_ = 0;
};

}  // namespace alhena
