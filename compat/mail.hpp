// The messages of one step: from the threads that emit them, over the network, to the tasks that run their slots.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "alhena/compat/blocks.hpp"
#include "core/detail/runtime.hpp"

namespace alhena::detail::gemini {

// Messages that lie end to end. In a dense step they are for one block.
struct Run {
  const char* begin;
  const char* end;

  std::size_t bytes() const { return static_cast<std::size_t>(end - begin); }
};

// Buffers are kept from step to step. The order of a vertex's messages does not depend on timing.
class Mail {
 public:
  Mail(const Communicator& communicator, const Blocks& blocks) : communicator_(communicator), blocks_(blocks) {}

  // Each calls signal(task) in parallel, and then sends what was emitted: to all ranks, or to the owners. Collective.
  void send_to_all(const MessageType& type, std::size_t tasks, const std::function<void(std::size_t)>& signal);
  void send_to_owners(const MessageType& type, std::size_t tasks, const std::function<void(std::size_t)>& signal);

  // What arrived, for each task that runs slots.
  std::size_t tasks() const { return arrived_.offsets.size() - 1; }
  std::span<const Run> runs(std::size_t task) const { return arrived_.of(static_cast<int>(task)); }

  std::size_t unit_bytes() const { return sizeof(std::uint32_t) + type_.bytes; }

  // See emit_slowly.
  static void emit(std::uint32_t vertex, const MessageType& type, const void* message, long double number);

 private:
  // A thread's buffer. It grows by a page at a time, so what has been written never moves.
  struct alignas(64) Outbox {
    std::vector<HostArray<char>> pages;
    std::size_t pages_used = 0;
    Cursor rest{};
  };
  class Writer;

  std::vector<Run> collect(std::size_t tasks, const std::function<void(std::size_t)>& signal);
  void cut(Run messages, std::vector<Run>& runs) const;
  std::vector<Run> exchange(const std::vector<Run>& runs);

  const Communicator& communicator_;
  const Blocks& blocks_;
  MessageType type_{};
  bool by_block_ = false;
  std::vector<Outbox> outboxes_;
  HostArray<char> sent_;
  HostArray<char> received_;
  Parcels<Run> arrived_;
};

}  // namespace alhena::detail::gemini
