// The first half of a step whose messages are vectors: the active sources pin theirs to a board, and each rank gets a
// copy of those that its mirrors stand for. The board holds only these, so its size and the traffic follow the
// frontier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "alhena/core/engine/context.hpp"
#include "alhena/core/engine/workspace.hpp"
#include "alhena/core/graph/vector_pull.hpp"

namespace alhena::detail {

// Pins reach the mirrors as the signals of a sparse step do.
using Pin = Signal<Pinned>;
struct PinRule {
  using Message = Pinned;
  using Combine = Sum;
};

template <class End>
struct PinSources {
  Pin* pins;
  End sources;
  ALHENA_HD void operator()(std::size_t i) const {
    pins[i] = {sources.vertices[i].index, {static_cast<std::uint32_t>(i), sources.hint(i)}};
  }
};

// Gives the source of pin i the row i, or else takes it away.
struct NoteRows {
  Pinned* pinned;
  const Pin* pins;
  bool are_active;
  ALHENA_HD void operator()(std::size_t i) const {
    pinned[pins[i].source] = are_active ? Pinned{static_cast<std::uint32_t>(i), pins[i].message().columns} : Pinned{};
  }
};

// A row is too much work for the long tasks of for_each, so each gets the smallest team.
template <class Message, class Write>
struct WriteRows {
  Message* rows;
  std::size_t stride;
  Write write;

  ALHENA_HD static EdgeCount size(std::size_t) { return 0; }
  template <class Team>
  ALHENA_HD void operator()(Team, std::size_t i) const {
    write(i, rows + i * stride, stride);
  }
};

template <class Message>
struct CopyPinnedRow {
  const Pin* pins;
  const Message* rows;

  ALHENA_HD void operator()(std::size_t i, Message* row, std::size_t stride) const {
    for (std::size_t column = 0; column < stride; ++column) row[column] = rows[pins[i].message().row * stride + column];
  }
};

// For one side of the graph, whose pull lists have been required, and on several ranks its push lists too.
template <class Backend>
class VectorBoard {
  template <class T>
  using Array = typename Backend::template Array<T>;

 public:
  VectorBoard(Context<Backend>& context, std::size_t side)
      : context_(context),
        workspace_(context.backend, "messages that are vectors"),
        side_(side),
        pinned_(workspace_.template zeros<Pinned>(context.mirrors(side).starts.back())) {}

  // Replaces the last step's messages. write(i, row, stride) fills the row of source i. Collective.
  template <class Message, class End, class Write>
  PostedVectors<Message> post(End sources, std::size_t stride, const Write& write) {
    Backend& backend = context_.backend;
    const std::size_t count = sources.vertices.count;
    note_rows(false);
    pin_count_ = 0;
    Pin* const pins = reserve<Pin>(pins_, pinned_.size());
    backend.for_each(count, PinSources<End>{pins, sources});

    const bool is_alone = context_.communicator().size() == 1;
    const Route route = is_alone ? Route{} : send_pins(pins, count);
    pin_count_ = count + route.incoming.back();
    note_rows(true);

    // A source that is not active points to row 0, so there is always one.
    Message* const rows = reserve<Message>(rows_, (pin_count_ + 1) * stride);
    backend.for_each_by_team(count, WriteRows<Message, Write>{rows, stride, write});
    if (!is_alone) send_rows(route, rows, stride, rows + count * stride);
    return {backend.pull_lists(side_), pinned_.data(), rows};
  }

 private:
  // Where each rank's pins start, and then their count.
  struct Route {
    std::vector<std::size_t> outgoing{0};
    std::vector<std::size_t> incoming{0};
  };

  // Growing loses the contents.
  template <class T>
  T* reserve(Array<std::byte>& room, std::size_t count) const {
    if (room.size() < count * sizeof(T)) {
      const std::size_t size = count * sizeof(T);
      room = {};
      room = workspace_.template unset<std::byte>(size + size / 8);
    }
    return reinterpret_cast<T*>(room.data());
  }

  void note_rows(bool are_active) {
    const auto* const pins = reinterpret_cast<const Pin*>(pins_.data());
    context_.backend.for_each(pin_count_, NoteRows{pinned_.data(), pins, are_active});
  }

  // The mirrors' pins arrive after this rank's own. Those that leave stay in `sent_pins_`.
  Route send_pins(Pin* pins, std::size_t count) {
    Backend& backend = context_.backend;
    const auto packed = backend.template pack<PinRule>(side_, pins, count);
    Route route;
    for (const auto bytes : packed.sends) route.outgoing.push_back(route.outgoing.back() + bytes.size() / sizeof(Pin));
    route.incoming = context_.communicator().exchange_offsets(route.outgoing);
    Pin* const sent = reserve<Pin>(sent_pins_, route.outgoing.back());
    for (std::size_t rank = 0; rank < packed.sends.size(); ++rank) {
      const auto* const to_rank = reinterpret_cast<const Pin*>(packed.sends[rank].data());
      backend.for_each(packed.sends[rank].size() / sizeof(Pin), CopyItems<Pin>{sent + route.outgoing[rank], to_rank});
    }
    backend.start(packed.sends, byte_spans(pins + count, route.incoming))->wait();
    return route;
  }

  template <class Message>
  void send_rows(Route route, const Message* rows, std::size_t stride, Message* incoming) {
    const std::size_t count = route.outgoing.back();
    Message* const outgoing = reserve<Message>(sent_rows_, count * stride);
    const CopyPinnedRow<Message> copy{reinterpret_cast<const Pin*>(sent_pins_.data()), rows};
    context_.backend.for_each_by_team(count, WriteRows<Message, CopyPinnedRow<Message>>{outgoing, stride, copy});
    for (std::size_t& offset : route.outgoing) offset *= stride;
    for (std::size_t& offset : route.incoming) offset *= stride;
    context_.backend.start(byte_spans<const Message>(outgoing, route.outgoing), byte_spans(incoming, route.incoming))
        ->wait();
  }

  Context<Backend>& context_;
  Workspace<Backend> workspace_;
  std::size_t side_;
  Array<Pinned> pinned_;
  std::size_t pin_count_ = 0;
  Array<std::byte> pins_;
  Array<std::byte> rows_;
  Array<std::byte> sent_pins_;
  Array<std::byte> sent_rows_;
};

}  // namespace alhena::detail
