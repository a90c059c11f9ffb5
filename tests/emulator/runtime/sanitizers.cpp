#include "sanitizers.hpp"

#include <omp.h>

extern "C" {

[[gnu::weak]] void __asan_poison_memory_region(const volatile void* memory, std::size_t bytes);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* memory, std::size_t bytes);
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* stack, std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** stack, std::size_t* bytes);
[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void* __tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_switch_to_fiber(void* fiber, unsigned flags);
[[gnu::weak]] void __tsan_acquire(void* token);
[[gnu::weak]] void __tsan_release(void* token);

// Open MPI leaks by design. Finding uses after return would take a second stack for every fiber.
const char* __asan_default_options() { return "detect_leaks=0:detect_stack_use_after_return=0"; }

// Parked fibers look like leaked threads, and Open MPI's locks are not ours to check.
const char* __tsan_default_options() {
  return "halt_on_error=1:atexit_sleep_ms=0:report_thread_leaks=0:report_signal_unsafe=0:detect_deadlocks=0:"
         "report_mutex_bugs=0:history_size=1";
}

// MPI's progress threads synchronize in ways that ThreadSanitizer cannot see.
const char* __tsan_default_suppressions() {
  return "race:libmpi\nrace:libopen-pal\nrace:libopen-rte\nrace:libpmix\nrace:libevent\nrace:mca_\n";
}
}

namespace alhena::emulator::detail {
namespace {

constexpr unsigned kSwitchWithoutOrdering = 1;

// Nor can it see libgomp's barriers, so every parallel region runs on one thread.
[[gnu::constructor]] void serialize_openmp() {
  if (checks_races()) omp_set_max_active_levels(0);
}

}  // namespace

bool checks_addresses() { return __asan_poison_memory_region != nullptr; }
bool checks_races() { return __tsan_create_fiber != nullptr; }

void poison(const void* memory, std::size_t bytes) {
  if (checks_addresses()) __asan_poison_memory_region(memory, bytes);
}

void unpoison(const void* memory, std::size_t bytes) {
  if (checks_addresses()) __asan_unpoison_memory_region(memory, bytes);
}

void Token::release() {
  if (checks_races()) __tsan_release(this);
}

void Token::acquire() {
  if (checks_races()) __tsan_acquire(this);
}

Strand Strand::of_this_thread() { return {.history = checks_races() ? __tsan_get_current_fiber() : nullptr}; }

Strand Strand::for_fiber(const void* stack, std::size_t stack_bytes) {
  return {stack, stack_bytes, checks_races() ? __tsan_create_fiber(0) : nullptr};
}

void leave_for(const Strand& next) {
  void* no_fake_stack = nullptr;
  if (checks_addresses()) __sanitizer_start_switch_fiber(&no_fake_stack, next.stack, next.stack_bytes);
  if (checks_races()) __tsan_switch_to_fiber(next.history, kSwitchWithoutOrdering);
}

void arrive_from(Strand& previous) {
  if (checks_addresses()) __sanitizer_finish_switch_fiber(nullptr, &previous.stack, &previous.stack_bytes);
}

}  // namespace alhena::emulator::detail
