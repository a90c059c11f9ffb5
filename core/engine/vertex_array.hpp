// A value for each owned vertex: as an algorithm's state, and as its result.
#pragma once

#include <utility>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/view.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena {

// State, in the back end's memory and the engine's order. Rules reach it through views.
template <class Backend, class T>
class VertexArray {
 public:
  using Storage = typename Backend::template Array<T>;

  VertexArray() = default;
  explicit VertexArray(Storage values) : values_(std::move(values)) {}

  View<T> view() & { return View<T>(values_.data()); }
  View<const T> view() const& { return View<const T>(values_.data()); }
  void view() const&& = delete;  // it would outlive the values

  friend Storage& storage_of(VertexArray& array) { return array.values_; }

 private:
  Storage values_;
};

// A result, in host memory and id order.
template <class T>
struct VertexValues {
  IdRange ids;
  HostArray<T> values;

  // `id` lies in `ids`.
  T& operator[](VertexId id) { return values[id - ids.begin]; }
  const T& operator[](VertexId id) const { return values[id - ids.begin]; }
};

// Every vertex's value, by id, on every rank. Collective, and for graphs whose results fit on one.
template <class T>
std::vector<T> all_values(const Communicator& communicator, const VertexValues<T>& mine) {
  std::vector<std::size_t> offsets{0};
  for (const std::size_t count : communicator.all_gather(mine.values.size())) offsets.push_back(offsets.back() + count);
  HostArray<T> all(offsets.back());
  const detail::Sends sends(communicator.size(), std::as_bytes(std::span(mine.values)));
  communicator.start(sends, detail::byte_spans(all.data(), offsets))->wait();
  return std::vector<T>(all.begin(), all.end());  // braces would make the two pointers two bools
}

}  // namespace alhena
