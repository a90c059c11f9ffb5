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
    bytes = {device, count * sizeof(T) + count * sizeof(T) / 8, place};
  }
  return reinterpret_cast<T*>(bytes.data());
}

// A queue as kernels see it.
struct QueueView {
  Vertex* vertices;
  std::uint32_t* size;
};

// Vertices that kernels append, in no fixed order.
class DeviceQueue {
 public:
  DeviceQueue() = default;
  DeviceQueue(const std::shared_ptr<Device>& device, std::size_t capacity)
      : device_(device.get()), vertices_(device, capacity), size_(device, 1) {
    clear();
  }

  QueueView view() { return {vertices_.data(), size_.data()}; }
  const Vertex* data() const { return vertices_.data(); }
  void clear() { device_->zero(size_.data(), sizeof(std::uint32_t)); }

  // Waits for the kernels so far.
  std::size_t size() const {
    std::uint32_t size = 0;
    device_->copy(&size, size_.data(), sizeof size);
    return size;
  }

 private:
  const Device* device_ = nullptr;
  DeviceArray<Vertex> vertices_;
  DeviceArray<std::uint32_t> size_;
};

}  // namespace alhena::detail
