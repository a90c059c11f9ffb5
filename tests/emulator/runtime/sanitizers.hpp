// Tells the sanitizers what the emulator does. Each call does nothing unless its sanitizer is in the program, so one
// uninstrumented build of the emulator serves all three kinds of test, and its own bookkeeping is never reported.
#pragma once

#include <cstddef>

namespace alhena::emulator::detail {

bool checks_addresses();
bool checks_races();

void poison(const void* memory, std::size_t bytes);
void unpoison(const void* memory, std::size_t bytes);

// What precedes a `release` happens before what follows a later `acquire` of the same token.
struct Token {
  void release();
  void acquire();
};

// A line of execution as the sanitizers know it: a host thread, or a fiber.
struct Strand {
  static Strand of_this_thread();
  static Strand for_fiber(const void* stack, std::size_t stack_bytes);

  const void* stack = nullptr;
  std::size_t stack_bytes = 0;
  void* history = nullptr;
};

// Called just before and just after a switch of stacks. The switch itself orders nothing.
void leave_for(const Strand& next);
void arrive_from(Strand& previous);

}  // namespace alhena::emulator::detail
