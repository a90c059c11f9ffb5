// The addresses that stand for device memory. The host faults on them, except while they are open.
#pragma once

#include <cstddef>
#include <deque>
#include <map>

namespace alhena::emulator::detail {

class Arena {
 public:
  static Arena& instance();

  bool contains(const void* address) const;

  // Memory that holds garbage, between guards that AddressSanitizer watches. Null if the addresses have run out.
  char* take(std::size_t bytes);
  void give_back(char* memory, std::size_t bytes);

  // Both are cheap to repeat. `close` does nothing while `holders` is above zero.
  void open();
  void close();
  int holders = 0;

 private:
  Arena();

  char* start_;
  std::size_t used_;
  std::size_t opened_ = 0;
  std::map<std::size_t, std::deque<char*>> free_slots_;  // by size, oldest first
  std::map<char*, std::size_t> unfilled_;                // garbage waits for the next opening, which saves one
};

}  // namespace alhena::emulator::detail
