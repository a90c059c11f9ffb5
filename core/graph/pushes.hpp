// Signals as the items of a back end's `expand`.
#pragma once

#include <cstddef>

#include "alhena/core/base/rule.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

// A message, and the edges that it is to go along.
template <class Message>
struct Push {
  IdRange edges;
  Message message;
};

template <class R>
struct PushesOf {
  const Signal<typename R::Message>* signals;
  ListsView lists;

  ALHENA_HD Push<typename R::Message> operator()(std::size_t i) const {
    const typename R::Message message = signals[i].message();
    return {message == silence<R>() ? IdRange{} : lists.edges(signals[i].source), message};
  }
};

}  // namespace alhena::detail
