// Arrow's C stream interface: three structs by which libraries hand each other tables, with no code in common.
// The layout and the guards are those of https://arrow.apache.org/docs/format/CDataInterface.html.
#pragma once

#include <cstdint>
#include <utility>

extern "C" {

#ifndef ARROW_C_DATA_INTERFACE
#define ARROW_C_DATA_INTERFACE
#define ARROW_FLAG_DICTIONARY_ORDERED 1
#define ARROW_FLAG_NULLABLE 2
#define ARROW_FLAG_MAP_KEYS_SORTED 4

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  std::int64_t flags;
  std::int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  std::int64_t length;
  std::int64_t null_count;
  std::int64_t offset;
  std::int64_t n_buffers;
  std::int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};
#endif

#ifndef ARROW_C_STREAM_INTERFACE
#define ARROW_C_STREAM_INTERFACE

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};
#endif
}

namespace alhena::detail {

// One of those structs, which is released with its owner unless a consumer has taken it.
template <class Struct>
struct Owned : Struct {
  Owned() : Struct{} {}
  Owned(Owned&& other) noexcept : Struct(std::exchange<Struct>(other, {})) {}
  Owned& operator=(Owned other) noexcept {
    std::swap<Struct>(*this, other);
    return *this;
  }
  ~Owned() {
    if (this->release != nullptr) this->release(this);
  }

  explicit operator bool() const { return this->release != nullptr; }
};

}  // namespace alhena::detail
