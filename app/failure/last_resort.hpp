// The ways out of a process that skip unwinding: a signal, std::terminate, and a library that calls exit.
#pragma once

#include "alhena/app/launch.hpp"

namespace alhena::app::detail {

// While this lives, each of them removes unfinished files and ends the whole job with a message.
class LastResort {
 public:
  explicit LastResort(const Launch& launch);
  LastResort(const LastResort&) = delete;
  LastResort& operator=(const LastResort&) = delete;
  ~LastResort();
};

// The message for the exception being handled, valid until that ends. It needs no memory.
const char* describe_current_exception() noexcept;

}  // namespace alhena::app::detail
