// Owning arrays in memory that kernels can read.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "alhena/gpu/device.hpp"

namespace alhena::detail {

// Elements start unset. An array keeps its Device alive, so it may outlive its engine.
template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  DeviceArray(const std::shared_ptr<Device>& device, std::size_t size, Place place = Place::card)
      : device_(device),
        data_(static_cast<T*>(device->allocate(size * sizeof(T), place))),
        size_(size),
        place_(place) {}
  DeviceArray(const std::shared_ptr<Device>& device, std::span<const T> values, Place place = Place::card)
      : DeviceArray(device, values.size(), place) {
    device->copy(data_, values.data(), values.size_bytes());
  }
  DeviceArray(DeviceArray&& other) noexcept { swap(other); }
  DeviceArray& operator=(DeviceArray other) noexcept {
    swap(other);
    return *this;
  }
  ~DeviceArray() {
    if (device_) device_->release(data_, size_ * sizeof(T), place_);
  }

  std::size_t size() const { return size_; }
  T* data() { return data_; }
  const T* data() const { return data_; }

 private:
  void swap(DeviceArray& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(place_, other.place_);
  }

  std::shared_ptr<Device> device_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
  Place place_ = Place::card;
};

// Room for `count` items in `bytes`, which only grows. Growing loses the contents.
template <class T>
T* reserve_in(DeviceArray<std::byte>& bytes, const std::shared_ptr<Device>& device, std::size_t count,
              Place place = Place::card) {
  if (bytes.size() < count * sizeof(T)) {
    bytes = {};
    bytes = {device, in_whole_words(count * sizeof(T) + count * sizeof(T) / 8), place};
  }
  return reinterpret_cast<T*>(bytes.data());
}

}  // namespace alhena::detail
