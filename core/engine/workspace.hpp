// A primitive's own arrays, whose size follows the edges or the mirrors, and the passes that the primitives share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "alhena/core/base/item_functions.hpp"

namespace alhena::detail {

template <class T, class Function>
struct StoreItems {
  T* items;
  Function item_of;
  ALHENA_HD void operator()(std::size_t i) const { items[i] = static_cast<T>(item_of(i)); }
};

// items[indexes[i]]
template <class T>
struct ItemThrough {
  const T* items;
  const std::uint32_t* indexes;
  ALHENA_HD T operator()(std::size_t i) const { return items[indexes[i]]; }
};

// One entry more than there are sizes, so that a scan leaves their total at the end.
template <class Function>
struct SizeOrEnd {
  Function size_of;
  std::size_t count;
  ALHENA_HD EdgeCount operator()(std::size_t i) const { return i < count ? EdgeCount{size_of(i)} : 0; }
};

template <class T, class Function>
struct StoreKept {
  T* kept;
  Function item_of;
  const EdgeCount* places;
  ALHENA_HD void operator()(std::size_t i) const {
    if (places[i + 1] > places[i]) kept[places[i]] = item_of(i);
  }
};

// Whether an item differs from the one before.
template <class T>
struct StartsRun {
  const T* items;
  ALHENA_HD bool operator()(std::size_t i) const { return i == 0 || items[i] != items[i - 1]; }
};

template <class Backend>
class Workspace {
 public:
  template <class T>
  using Array = typename Backend::template Array<T>;

  // A device with little memory may keep the arrays on the host, and then tells the user `what` they are.
  Workspace(Backend& backend, const char* what) : backend_(backend), what_(what) {}

  template <class T>
  Array<T> unset(std::size_t count) const {
    return backend_.template allocate_edges<T>(count, what_);
  }

  template <class T>
  Array<T> zeros(std::size_t count) const {
    Array<T> items = unset<T>(count);
    backend_.for_each(count, FillItems<T>{items.data(), T{}});
    return items;
  }

  // item_of(0) to item_of(count - 1).
  template <class T, class Function>
  Array<T> of(std::size_t count, const Function& item_of) const {
    Array<T> items = unset<T>(count);
    backend_.for_each(count, StoreItems<T, Function>{items.data(), item_of});
    return items;
  }

  // Where things of these sizes start when they lie end to end, and then their total.
  template <class Function>
  Array<EdgeCount> starts(std::size_t count, const Function& size_of) const {
    Array<EdgeCount> starts = of<EdgeCount>(count + 1, SizeOrEnd<Function>{size_of, count});
    backend_.scan(starts.data(), starts.size());
    return starts;
  }

  EdgeCount total(const Array<EdgeCount>& starts) const {
    return backend_.download(starts.data() + starts.size() - 1, 1)[0];
  }

  // item_of(i), in order, for each i that had the size 1, and not 0, when `places` were made by `starts`.
  template <class Function, class T = std::invoke_result_t<Function, std::size_t>>
  Array<T> kept(const Array<EdgeCount>& places, const Function& item_of) const {
    Array<T> items = unset<T>(total(places));
    backend_.for_each(places.size() - 1, StoreKept<T, Function>{items.data(), item_of, places.data()});
    return items;
  }

 private:
  Backend& backend_;
  const char* what_;
};

}  // namespace alhena::detail
