// Host memory for large arrays: on huge pages, and spread over the NUMA nodes whose CPUs this rank may use.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace alhena {
namespace detail {

// Throws Error when the system refuses. `release` takes the size that `allocate` was given.
void* allocate(std::size_t bytes);
void release(void* memory, std::size_t bytes) noexcept;

// Gives the system back the whole huge pages among some bytes, which are not to be read again.
void discard(void* memory, std::size_t bytes);

// Some bytes of an open file, in memory that `release` takes. Null if they are too few to gain, or the system refuses.
void* map_file(int descriptor, std::uint64_t offset, std::size_t bytes);
struct Mapped {};

// Throws Error at once if `bytes` exceed what the job may use. `purpose` completes "... needs 3.2 GiB".
void require_memory(std::uint64_t bytes, std::string_view purpose);

std::uint64_t installed_bytes();
std::uint64_t peak_resident_bytes();

// "512 B", "3.2 GiB".
std::string describe_bytes(std::uint64_t bytes);

}  // namespace detail

// An owning array of fixed size whose elements start unset. Pages cost nothing until they are written.
template <class T>
class HostArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  HostArray() = default;
  explicit HostArray(std::size_t size) : data_(static_cast<T*>(detail::allocate(bytes_for(size)))), size_(size) {}
  HostArray(std::size_t size, const T& value) : HostArray(size) { std::fill_n(data_, size, value); }
  explicit HostArray(std::span<const T> values) : HostArray(values.size()) {
    std::copy(values.begin(), values.end(), data_);
  }
  HostArray(detail::Mapped, void* memory, std::size_t size) : data_(static_cast<T*>(memory)), size_(size) {}
  HostArray(HostArray&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  HostArray& operator=(HostArray other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~HostArray() { detail::release(data_, size_ * sizeof(T)); }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  T& operator[](std::size_t i) { return data_[i]; }
  const T& operator[](std::size_t i) const { return data_[i]; }

 private:
  // Stops at the largest size, which no system grants, where the product would wrap round to a small one.
  static std::size_t bytes_for(std::size_t size) { return std::min(size, PTRDIFF_MAX / sizeof(T)) * sizeof(T); }

  T* data_ = nullptr;
  std::size_t size_ = 0;
};

namespace detail {

// For an array that is read once, from the front. Its memory can then serve for what is made from it.
template <class T>
void discard_before(HostArray<T>& items, std::size_t end) {
  discard(items.data(), end * sizeof(T));
}

}  // namespace detail
}  // namespace alhena
