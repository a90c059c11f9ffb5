#pragma once

#include <cstdint>

namespace alhena::detail {

// A message with its key, or the sum of several that share one.
template <class Message>
struct KeySum {
  std::uint32_t key;     // below kMaxVertices
  std::uint32_t source;  // of one of the messages
  Message sum;
};

}  // namespace alhena::detail
