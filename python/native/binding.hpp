// What the parts of the module alhena._native share. python/alhena/_native.pyi declares what they export.
//
// The package calls them from one thread, a call at a time, with arrays that it has checked and keeps alive. Whatever
// may take long releases the GIL.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "alhena/analyzer/analyzer.hpp"

namespace alhena::python::detail {

namespace nb = nanobind;
namespace core = alhena::detail;

void bind_ranks(nb::module_& module);
void bind_watch(nb::module_& module);
void bind_graphs(nb::module_& module);
void bind_results(nb::class_<Analyzer>& graph, nb::module_& module);
void bind_arrow(nb::module_& module);

// Options that report to the module's Watch, and stop when it is cancelled.
AnalyzerOptions watched_options(DeviceWish device);

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

// Labels and paths are any bytes. Those that are not UTF-8 cross as Python's file names do.
nb::str text_of(std::string_view bytes);
std::string bytes_of(nb::handle text);

using Given = nb::ndarray<nb::ro, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class T>
bool holds(const Given& array) {
  return array.dtype() == nb::dtype<T>();
}

template <class T>
std::span<const T> span_of(const Given& array) {
  if (!holds<T>(array)) throw nb::type_error("an array has the wrong type");
  return {static_cast<const T*>(array.data()), array.size()};
}

// A NumPy array over values that `owner` keeps alive.
template <class T, class Owner>
nb::object array_over(std::span<const T> values, Owner owner) {
  static const T none{};
  const nb::capsule keeper(new Owner(std::move(owner)), [](void* kept) noexcept { delete static_cast<Owner*>(kept); });
  return nb::cast(nb::ndarray<nb::numpy, T, nb::ndim<1>>(const_cast<T*>(values.empty() ? &none : values.data()),
                                                         {values.size()}, keeper));
}

template <class T>
nb::object array_of(HostArray<T> values) {
  const std::span<const T> all(values.data(), values.size());
  return array_over(all, std::move(values));
}

// Every rank's items, in rank order. Collective.
template <class T>
HostArray<T> gathered(const Communicator& communicator, std::span<const T> mine) {
  std::vector<std::size_t> offsets{0};
  for (const std::size_t count : communicator.all_gather(mine.size())) offsets.push_back(offsets.back() + count);
  HostArray<T> all(offsets.back());
  communicator.start(core::Sends(communicator.size(), std::as_bytes(mine)), core::byte_spans(all.data(), offsets))
      ->wait();
  return all;
}

}  // namespace alhena::python::detail
