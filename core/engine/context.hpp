// What the engine's steps share: the back end, the graph's arrays in its memory, and buffers that outlive a step.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <type_traits>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/inbox.hpp"
#include "alhena/core/base/item_functions.hpp"
#include "alhena/core/engine/back_end.hpp"
#include "alhena/core/engine/frontier.hpp"
#include "alhena/core/engine/vertex_loops.hpp"
#include "alhena/core/graph/shard.hpp"
#include "alhena/core/graph/stored_type.hpp"

namespace alhena::detail {

// Room for items of any type, which only grows. Growing loses the contents.
template <class Backend>
class Buffer {
 public:
  template <class T>
  T* reserve(Backend& backend, std::size_t count) {
    if (bytes_.size() < count * sizeof(T)) {
      const std::size_t size = std::max(count * sizeof(T), bytes_.size() + bytes_.size() / 2);
      bytes_ = {};
      bytes_ = backend.template allocate<std::byte>(size);
    }
    return reinterpret_cast<T*>(bytes_.data());
  }

 private:
  typename Backend::template Array<std::byte> bytes_;
};

template <class Backend>
class Context {
  static_assert(BackEnd<Backend>);

 public:
  template <class T>
  using Shared = typename Backend::template Shared<T>;

  Context(const Shard& part, const typename Backend::Options& options)
      : shard(part),
        owned(part.owned().size()),
        layouts(part.layouts),
        backend(part, options),
        offsets(backend.share(part.order.offset_of)),
        indexes(backend.share(part.order.index_of())),
        out_degrees(backend.share(part.census.degrees.out)),
        out_weights(backend.share(part.census.degrees.out_weight)),
        touched(backend.make_queue(owned)),
        chosen(backend.make_queue(owned, out_degrees.data())),
        directed_in_degrees_(backend.share(part.census.degrees.in)) {
    open(0);
    backend.connect(communicator().all_gather_text(backend.identity()));
    if (!shard.is_lazy) prepare(shard.layouts);
  }

  const Communicator& communicator() const { return shard.communicator; }
  const std::uint32_t* in_degrees() const { return (shard.info.directed ? directed_in_degrees_ : out_degrees).data(); }

  // The shard's sides that a step in this direction uses.
  IdRange sides(Direction direction) const {
    if (direction == Direction::forward || !shard.info.directed) return {0, 1};
    return {direction == Direction::both ? 0U : 1U, 2};
  }

  // Builds these layouts, and has steps choose among them. Collective.
  void prepare(Layouts wanted) {
    layouts = wanted.for_mode(shard.mode);
    require(layouts, sides(layouts.backward ? Direction::both : Direction::forward));
  }

  // Builds whichever of these layouts the sides lack. Collective.
  void require(Layouts wanted, IdRange of_sides) {
    for (std::size_t side = of_sides.begin; side < of_sides.end; ++side) {
      Layouts& built = built_[side];
      if (built.with(wanted) == built) continue;
      open(side);
      communicator().agree([&] { backend.lay_out(side, wanted); });
      built = built.with(wanted);
    }
  }

  // A dense step sweeps, unless its rule gains from lists and the algorithm has those.
  template <class R>
  bool sweeps() const {
    return layouts.sweep && (!layouts.pull || !StopsEarly<R>);
  }

  // Of a side that has been required, as side 0 always has.
  const Mirrors& mirrors(std::size_t side) const { return *mirrors_[side]; }

  template <class T>
  void fill(T* items, std::size_t count, const T& value) {
    backend.for_each(count, FillItems<T>{items, value});
  }

  template <class T>
  auto filled(std::size_t count, const T& value) {
    auto items = backend.template allocate<T>(count);
    fill(items.data(), count, value);
    return items;
  }

  // An empty inbox for at least `size` targets. Each kind of total keeps its own, so no step has to clear one.
  template <class R>
  Inbox<R> inbox(std::size_t size) {
    using Total = typename Inbox<R>::Total;
    return {constant_array<typename R::Combine>(size, Inbox<R>::identity()),
            Inbox<R>::kHasFlags ? constant_array<Total>(size, std::uint8_t{0}) : nullptr};
  }

  // Appends the members that satisfy the predicate.
  template <class Predicate>
  void choose(const Predicate& predicate, Members among, typename Backend::Queue& into) {
    backend.choose(predicate, among, into);
  }

  // Empties `chosen` into a frontier. Collective.
  Frontier<Backend> take_chosen() {
    auto listed = backend.take_list(chosen);
    const std::size_t count = listed.vertices.size();
    return {std::move(listed.vertices), count, communicator().sum(VertexId{count}), listed.out_edges};
  }

  const Shard& shard;
  const std::size_t owned;
  Layouts layouts;  // that steps choose among
  Backend backend;
  Shared<std::uint32_t> offsets;  // see VertexOrder
  Shared<std::uint32_t> indexes;
  Shared<std::uint32_t> out_degrees;
  Shared<Weight> out_weights;
  std::array<Shared<std::uint32_t>, 2> exported;  // for each side
  typename Backend::Queue touched;                // the targets that a sparse step has reached
  typename Backend::Queue chosen;                 // the next frontier
  Buffer<Backend> messages;
  Buffer<Backend> outgoing;
  Buffer<Backend> incoming;

 private:
  struct ConstantArray {
    const void* kind;
    Buffer<Backend> buffer;
    std::size_t size = 0;
  };

  void open(std::size_t side) {
    if (mirrors_[side] != nullptr) return;
    const Mirrors& opened = shard.sides.open(side);
    exported[side] = backend.share(opened.exported.items);
    mirrors_[side] = &opened;
  }

  // An array that holds `value` throughout whenever no step is running.
  template <class Kind, class T>
  T* constant_array(std::size_t size, const T& value) {
    static char kind;  // only its address matters: one for each Kind and T
    auto found = std::find_if(arrays_.begin(), arrays_.end(), [](const ConstantArray& a) { return a.kind == &kind; });
    ConstantArray& array = found != arrays_.end() ? *found : arrays_.emplace_back(ConstantArray{&kind});
    T* const items = array.buffer.template reserve<T>(backend, size);
    if (array.size < size) fill(items, array.size = size, value);
    return items;
  }

  Shared<std::uint32_t> directed_in_degrees_;
  std::deque<ConstantArray> arrays_;
  std::array<const Mirrors*, 2> mirrors_{};
  std::array<Layouts, 2> built_;
};

}  // namespace alhena::detail
