#include "alhena/compat/arrays.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "alhena/core/base/memory.hpp"

namespace alhena::detail::gemini {
namespace {

// Smaller arrays would waste most of a huge page.
constexpr std::size_t kLargeBytes = std::size_t{2} << 20;

}  // namespace

void* VertexArrays::allocate(std::size_t items, std::size_t item_bytes) {
  const std::size_t bytes = std::max<std::size_t>(items * item_bytes, 1);
  if (bytes < kLargeBytes) {
    void* const array = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (array == MAP_FAILED) throw std::bad_alloc();
    return array;
  }
  void* const array = detail::allocate(bytes);
  madvise(array, bytes, MADV_DONTNEED);  // zeros, with no page touched
  const std::scoped_lock lock(mutex_);
  large_.push_back({static_cast<const std::byte*>(array), item_bytes});
  return array;
}

void VertexArrays::release(void* array, std::size_t items, std::size_t item_bytes) {
  const std::size_t bytes = std::max<std::size_t>(items * item_bytes, 1);
  if (array == nullptr) return;
  if (bytes < kLargeBytes) {
    munmap(array, bytes);
    return;
  }
  const std::scoped_lock lock(mutex_);
  std::erase_if(large_, [&](VertexArrayPlace place) { return place.items == array; });
  detail::release(array, bytes);
}

std::vector<VertexArrayPlace> VertexArrays::worth_prefetching() {
  constexpr std::ptrdiff_t kMost = 8;
  const std::scoped_lock lock(mutex_);
  return {large_.end() - std::min(kMost, std::ssize(large_)), large_.end()};
}

}  // namespace alhena::detail::gemini
