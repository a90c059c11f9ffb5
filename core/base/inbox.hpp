// Where a step gathers each target's messages. Between steps it is empty: every total is the identity, every flag
// clear.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/base/rule.hpp"

namespace alhena::detail {

// Whether the hardware keeps the lesser or the greater of two such numbers in one operation.
template <class Atomics, class T>
concept HasExtremes = Atomics::template kHasExtremes<T>;

template <class R>
class Inbox {
 public:
  using Message = typename R::Message;
  using Combine = typename R::Combine;

  // Floats are summed in double: a hub's float total would lose its small terms, and stop growing at 2^24 of them.
  using Total = std::conditional_t<std::is_same_v<Message, float> && std::is_same_v<Combine, Sum>, double, Message>;

  // An idempotent total is the identity only if nothing came. Others can cancel out, so they need a flag.
  static constexpr bool kMarksArrival = !Idempotent<Combine> && !ServesEveryTarget<R>;
  static constexpr bool kLocks = !(std::is_arithmetic_v<Total> && sizeof(Total) <= 8);
  static constexpr bool kHasFlags = kMarksArrival || kLocks;

  Inbox(Total* totals, std::uint8_t* flags) : totals_(totals), flags_(flags) {}

  ALHENA_HD static constexpr Total identity() { return identity_of<Combine, Total>(); }

  // The same inbox, with target 0 at `first`.
  Inbox from(std::size_t first) const { return {totals_ + first, kHasFlags ? flags_ + first : nullptr}; }

  ALHENA_HD bool holds(std::size_t target) const {
    return kMarksArrival ? flags_[target] != kClear : !(totals_[target] == identity());
  }

  void prefetch(std::size_t target) const {
    prefetch_line(totals_ + target);
    if constexpr (kHasFlags) prefetch_line(flags_ + target);
  }

  // For the only thread that writes this target. `message` may be the identity.
  ALHENA_HD void add(std::size_t target, const Total& message) const {
    totals_[target] = Combine{}(totals_[target], message);
    if constexpr (kMarksArrival) flags_[target] |= message == identity() ? kClear : kFull;
  }

  // The same for something that did arrive, although a total of several may be the identity. True if it is the first.
  ALHENA_HD bool add_alone(std::size_t target, const Total& total) const {
    const bool is_first = !holds(target);
    totals_[target] = Combine{}(totals_[target], total);
    if constexpr (kMarksArrival) flags_[target] = kFull;
    return is_first;
  }

  // Replaces whatever the place held.
  void put(std::size_t target, const Total& total, bool arrived) const {
    totals_[target] = total;
    if constexpr (kHasFlags) flags_[target] = arrived && kMarksArrival ? kFull : kClear;
  }

  // Adds what the first places of another inbox hold.
  void add_all(const Inbox& other, std::size_t count) const {
    for (std::size_t target = 0; target < count; ++target) {
      if (other.holds(target)) add_alone(target, other.totals_[target]);
    }
  }

  // For any thread, with something that did arrive. Unless the rule serves every target, exactly one caller for each
  // target gets true. `Atomics` is the back end's: see core/cpu/atomics.hpp.
  template <class Atomics>
  ALHENA_HD bool add_shared(std::size_t target, const Total& total) const {
    if constexpr (kLocks) {
      return add_locked<Atomics>(target, total);
    } else {
      const Total before = combine_atomically<Atomics>(totals_[target], total);
      if (!kMarksArrival) return before == identity();
      return Atomics::load(flags_[target]) == kClear && Atomics::exchange(flags_[target], kFull) == kClear;
    }
  }

  // Returns the target's combined message, and leaves its place empty.
  ALHENA_HD Message take(std::size_t target) const {
    const Total total = totals_[target];
    totals_[target] = identity();
    if constexpr (kHasFlags) flags_[target] = kClear;
    return static_cast<Message>(total);
  }

 private:
  static constexpr std::uint8_t kClear = 0;
  static constexpr std::uint8_t kFull = 1;
  static constexpr std::uint8_t kLocked = 2;

  // Returns what `cell` held before.
  template <class Atomics>
  ALHENA_HD static Total combine_atomically(Total& cell, Total total) {
    if constexpr (std::is_same_v<Combine, Sum> && sizeof(Total) >= 4) {
      return Atomics::add(cell, total);
    } else if constexpr (std::is_same_v<Combine, Min> && HasExtremes<Atomics, Total>) {
      return Atomics::lower(cell, total);
    } else if constexpr (std::is_same_v<Combine, Max> && HasExtremes<Atomics, Total>) {
      return Atomics::raise(cell, total);
    } else {
      Total before = Atomics::load(cell);
      while (true) {
        const Total after = Combine{}(before, total);
        if (after == before || Atomics::compare_exchange(cell, before, after)) return before;
      }
    }
  }

  template <class Atomics>
  ALHENA_HD bool add_locked(std::size_t target, const Total& total) const {
    while (true) {
      const std::uint8_t before = Atomics::acquire(flags_[target], kLocked);
      if (before == kLocked) continue;
      const bool first = kMarksArrival ? before == kClear : totals_[target] == identity();
      totals_[target] = Combine{}(totals_[target], total);
      Atomics::release(flags_[target], kFull);
      return first;
    }
  }

  Total* totals_;
  std::uint8_t* flags_;
};

}  // namespace alhena::detail
