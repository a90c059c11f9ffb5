// State that is a short vector for each owned vertex, of a width set at run time, and values that all vertices share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/engine/engine.hpp"

namespace alhena {

template <class T>
class VectorView {
 public:
  VectorView() = default;
  ALHENA_HD VectorView(T* values, std::size_t width) : values_(values), width_(width) {}

  template <class Writable>
  requires std::is_same_v<T, const Writable> ALHENA_HD VectorView(VectorView<Writable> view)
      : VectorView(view.data(), view.width()) {}

  ALHENA_HD T* data() const { return values_; }
  ALHENA_HD std::size_t width() const { return width_; }
  ALHENA_HD std::span<T> operator[](Vertex vertex) const { return {values_ + vertex.index * width_, width_}; }

  // For a rule's `prefetch`, which only a CPU calls.
  void prefetch(Vertex vertex) const {
    const std::span<const std::byte> bytes = std::as_bytes((*this)[vertex]);
    for (std::size_t line = 0; line < bytes.size(); line += 64) detail::prefetch_line(bytes.data() + line);
  }

 private:
  T* values_ = nullptr;
  std::size_t width_ = 0;
};

namespace detail {

// Vector i of `to` becomes vector indexes[i] of `from`.
template <class T>
struct CopyVectors {
  T* to;
  const T* from;
  const std::uint32_t* indexes;
  std::size_t width;

  ALHENA_HD void operator()(std::size_t i) const {
    for (std::size_t column = 0; column < width; ++column) to[i * width + column] = from[indexes[i] * width + column];
  }
};

}  // namespace detail

// On the host, this rank's vectors lie end to end in id order. No call is collective.
template <class Engine, class T>
class VertexVectors {
  using Storage = typename Engine::Device::template Array<T>;

 public:
  // Unset. Pages that are never written cost nothing.
  VertexVectors(Engine& engine, std::size_t width) : context_(&context_of(engine)), width_(width), values_(unset()) {}

  VertexVectors(Engine& engine, std::size_t width, const T& initial) : VertexVectors(engine, width) {
    context_->fill(values_.data(), values_.size(), initial);
  }

  VertexVectors(Engine& engine, std::size_t width, const HostArray<T>& by_id) : VertexVectors(engine, width) {
    if (by_id.size() != values_.size()) {
      throw Error("this rank's " + std::to_string(context_->owned) + " vectors of width " + std::to_string(width) +
                      " cannot be made from " + std::to_string(by_id.size()) + " values",
                  ErrorKind::argument);
    }
    const auto shared = context_->backend.share(by_id);
    copy(values_.data(), shared.data(), context_->offsets.data());
  }

  std::size_t width() const { return width_; }

  VectorView<T> view() & { return {values_.data(), width_}; }
  VectorView<const T> view() const& { return {values_.data(), width_}; }
  void view() const&& = delete;  // it would outlive the values

  HostArray<T> to_host() const {
    Storage by_id = unset();
    copy(by_id.data(), values_.data(), context_->indexes.data());
    return context_->backend.take(std::move(by_id));
  }

 private:
  Storage unset() const {
    return context_->backend.template allocate_edges<T>(context_->owned * width_, "vertices' vectors");
  }

  void copy(T* to, const T* from, const std::uint32_t* indexes) const {
    context_->backend.for_each(context_->owned, detail::CopyVectors<T>{to, from, indexes, width_});
  }

  detail::Context<typename Engine::Device>* context_;
  std::size_t width_;
  Storage values_;
};

// A copy on the device of values that any rule may read, such as a layer's matrix.
template <class Engine, class T>
class SharedValues {
 public:
  SharedValues(Engine& engine, HostArray<T> values) : values_(context_of(engine).backend.upload(std::move(values))) {}

  std::span<const T> view() const& { return {values_.data(), values_.size()}; }
  void view() const&& = delete;

 private:
  typename Engine::Device::template Array<T> values_;
};

}  // namespace alhena
