// Joins an engine's loops to a job's checkpoints: moves their state between the device's order and the order of ids.
#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <utility>

#include "alhena/analyzer/checkpoint/checkpoints.hpp"
#include "alhena/analyzer/checkpoint/fingerprint.hpp"

namespace alhena::detail {

template <class Device>
class Keeper final : public StateKeeper {
 public:
  using State = std::span<const StatePart>;

  // `on_resume` hears of the round that a checkpoint ended with. Collective.
  Keeper(Engine<Device>& engine, Checkpoints& checkpoints, std::function<void(const Round&)> on_resume)
      : context_(context_of(engine)), checkpoints_(checkpoints), on_resume_(std::move(on_resume)) {
    checkpoints.set_graph(fingerprint(engine), engine.graph().owned());
  }

  std::uint64_t restore(std::uint64_t loop, State state) override {
    Snapshot snapshot = take(state);
    const std::optional<Round> round = checkpoints_.restore(loop, snapshot);
    if (!round) return 0;
    put(snapshot, state);
    on_resume_(*round);
    return round->number;
  }

  void offer(std::uint64_t loop, const Round& round, State state) override {
    checkpoints_.end_round(loop, round, [&] { return take(state); });
  }

 private:
  HostArray<std::byte> reordered(const std::byte* items, std::size_t item_bytes,
                                 std::span<const std::uint32_t> indexes) const {
    HostArray<std::byte> result(context_.owned * item_bytes);
    permute(result.data(), items, item_bytes, indexes.first(context_.owned));
    return result;
  }

  Snapshot take(State state) const {
    Snapshot snapshot;
    for (const auto& [data, item_bytes, is_per_vertex] : state) {
      if (is_per_vertex) {
        const auto items = context_.backend.download(data, context_.owned * item_bytes);
        snapshot.columns.push_back({item_bytes, reordered(items.data(), item_bytes, context_.shard.order.index_of())});
      } else {
        snapshot.values += bytes_of(std::span(data, item_bytes));
      }
    }
    return snapshot;
  }

  // In place, so that views of the arrays stay valid.
  void put(const Snapshot& snapshot, State state) {
    auto column = snapshot.columns.begin();
    const char* value = snapshot.values.data();
    for (const auto& [data, item_bytes, is_per_vertex] : state) {
      if (is_per_vertex) {
        const auto items =
            context_.backend.upload(reordered((column++)->bytes.data(), item_bytes, context_.shard.order.offset_of));
        context_.backend.for_each(context_.owned * item_bytes, CopyItems<std::byte>{data, items.data()});
      } else {
        std::memcpy(data, std::exchange(value, value + item_bytes), item_bytes);
      }
    }
  }

  Context<Device>& context_;
  Checkpoints& checkpoints_;
  std::function<void(const Round&)> on_resume_;
};

// From now on, the engine's loops are numbered from 0, and resume from `checkpoints` and save to them unless that is
// null. Collective.
template <class Device>
void keep_loops(Engine<Device>& engine, Checkpoints* checkpoints, const RoundListener& on_resume) {
  keeping_of(engine) = {};
  if (checkpoints != nullptr)
    keeping_of(engine).keeper = std::make_unique<Keeper<Device>>(engine, *checkpoints, on_resume);
}

}  // namespace alhena::detail
