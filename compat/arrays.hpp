// The vertex arrays that a program has asked for. They outlive the graph unless the program releases them.
#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "alhena/compat/prefetcher.hpp"

namespace alhena::detail::gemini {

class VertexArrays {
 public:
  // Whole pages of zeros, as in Gemini, whose programs may read a little past a small array's end. Throws if refused.
  void* allocate(std::size_t items, std::size_t item_bytes);
  void release(void* array, std::size_t items, std::size_t item_bytes);

  // The latest few that are too large for a core's own cache.
  std::vector<VertexArrayPlace> worth_prefetching();

 private:
  std::mutex mutex_;
  std::vector<VertexArrayPlace> large_;
};

}  // namespace alhena::detail::gemini
