// Runs a grid, one block at a time. Each CUDA thread is a fiber, which gives way at barriers, collectives and atomics.
#include <algorithm>
#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdio>
#include <numeric>
#include <random>
#include <span>
#include <thread>
#include <vector>

#include "runtime.hpp"
#include "sanitizers.hpp"

uint3 threadIdx;
uint3 blockIdx;
dim3 blockDim;
dim3 gridDim;

namespace alhena::emulator::detail {
namespace {

namespace context = boost::context;

constexpr unsigned kLanes = warpSize;
constexpr std::size_t kStackBytes = 256 << 10;  // enough for a sanitizer to write its report on
constexpr int kAnyLine = 0;                     // __syncwarp calls may meet across branches
constexpr unsigned kAtomicsPerYield = 5;

std::minstd_rand dice;

std::size_t volume(dim3 size) { return std::size_t{size.x} * size.y * size.z; }

uint3 position(std::size_t number, dim3 size) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

// An order of 0 to 31 that costs one random number: an odd stride visits them all.
class Turns {
 public:
  Turns() {
    if (settings().order == Order::kReverse) first_ = stride_ = kLanes - 1;
    if (settings().order != Order::kRandom) return;
    first_ = static_cast<unsigned>(dice());
    stride_ = first_ / kLanes | 1;
  }
  unsigned operator[](unsigned turn) const { return (first_ + turn * stride_) % kLanes; }

 private:
  unsigned first_ = 0;
  unsigned stride_ = 1;
};

enum class State { kReady, kAtWarpCall, kAtBarrier, kReturned };

struct Thread {
  context::fiber other_side;  // the thread while it is parked, and the scheduler while it runs
  Strand strand;
  uint3 index{};
  State state = State::kReturned;
  int line = 0;
  unsigned mask = 0;
  int source = 0;
  std::uint64_t value = 0;
  WarpResult result{};
};

[[noreturn]] void divergence(const Thread& thread, const char* what) {
  std::fprintf(stderr, "emulator: thread %u of block %u waits at line %d\n", thread.index.x, blockIdx.x, thread.line);
  fault(what);
}

// Fibers for one block, kept from launch to launch. The blocks that it runs happen one after another.
class Multiprocessor {
 public:
  void prepare(dim3 block, const std::function<void()>& kernel);
  void run(std::span<const std::size_t> blocks);

  // Makes the blocks' writes visible to the host.
  void finish() {
    for (Token& token : block_done_) token.acquire();
  }

  // These are for the running thread.
  Thread& thread() { return threads_[running_]; }
  unsigned lane() const { return running_ % kLanes; }
  Token& barrier_token() { return barrier_; }
  Token& warp_token() { return warp_barriers_[running_ / kLanes]; }
  void park(State state);

 private:
  void create(unsigned number);
  void resume(unsigned number);
  void run_block();
  void run_warp(unsigned first);
  bool leave_barrier();

  std::array<Thread, kMaxBlockThreads> threads_;
  unsigned created_ = 0;
  unsigned size_ = 0;
  unsigned running_ = 0;
  const std::function<void()>* kernel_ = nullptr;
  Strand scheduler_;

  Token launched_;
  Token barrier_;
  std::array<Token, kMaxBlockThreads / kLanes> warp_barriers_;
  std::array<Token, 2> block_done_;  // used in turn, so that a thread follows the last block but not its own
  unsigned parity_ = 0;
};

Multiprocessor* active = nullptr;

void Multiprocessor::prepare(dim3 block, const std::function<void()>& kernel) {
  size_ = static_cast<unsigned>(volume(block));
  kernel_ = &kernel;
  while (created_ < size_) create(created_++);
  for (unsigned number = 0; number < size_; ++number) threads_[number].index = position(number, block);
}

void Multiprocessor::create(unsigned number) {
  context::protected_fixedsize_stack allocator(kStackBytes);
  const context::stack_context stack = allocator.allocate();
  char* top = static_cast<char*>(stack.sp);
  const std::size_t stagger = number % 32 * 256;  // or every stack's top would share a few cache sets
  const auto serve = [this](context::fiber&& scheduler) -> context::fiber {
    arrive_from(scheduler_);
    thread().other_side = std::move(scheduler);
    while (true) {
      launched_.acquire();
      block_done_[parity_ ^ 1].acquire();
      (*kernel_)();
      block_done_[parity_].release();
      park(State::kReturned);
    }
  };
  threads_[number].strand = Strand::for_fiber(top - stack.size, stack.size);
  threads_[number].other_side = {std::allocator_arg, context::preallocated(top - stagger, stack.size - stagger, stack),
                                 allocator, serve};
}

void Multiprocessor::resume(unsigned number) {
  running_ = number;
  Thread& next = thread();
  threadIdx = next.index;
  leave_for(next.strand);
  next.other_side = std::move(next.other_side).resume();
  arrive_from(next.strand);
}

void Multiprocessor::park(State state) {
  Thread& self = thread();
  self.state = state;
  leave_for(scheduler_);
  self.other_side = std::move(self.other_side).resume();
  arrive_from(scheduler_);
}

void Multiprocessor::run(std::span<const std::size_t> blocks) {
  active = this;
  scheduler_ = Strand::of_this_thread();
  launched_.release();
  for (const std::size_t block : blocks) {
    blockIdx = position(block, gridDim);
    run_block();
    parity_ ^= 1;
  }
  active = nullptr;
}

void Multiprocessor::run_block() {
  for (unsigned number = 0; number < size_; ++number) threads_[number].state = State::kReady;
  do {
    const Turns warps;
    for (unsigned turn = 0; turn < kLanes; ++turn) {
      if (warps[turn] * kLanes < size_) run_warp(warps[turn] * kLanes);
    }
  } while (leave_barrier());
}

// Completes the collective at which `waiter` stands, if all that it names have come to the same one.
void try_collective(std::span<Thread> warp, const Thread& waiter) {
  unsigned ballot = 0;
  const auto named = [&](std::size_t lane) { return lane < warp.size() && (waiter.mask >> lane & 1) != 0; };
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    if (!named(lane)) continue;
    const Thread& other = warp[lane];
    if (other.state != State::kAtWarpCall || other.mask != waiter.mask || other.line != waiter.line) return;
    if (other.value != 0) ballot |= 1U << lane;
  }
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    if (!named(lane)) continue;
    Thread& member = warp[lane];
    member.result = {named(member.source) ? warp[member.source].value : ~std::uint64_t{0} / 0xff * kGarbage, ballot};
    member.state = State::kReady;
  }
}

// A warp runs as far ahead of the others as it may, which is what exposes a missing barrier.
void Multiprocessor::run_warp(unsigned first) {
  const std::span<Thread> warp(&threads_[first], std::min(kLanes, size_ - first));
  do {
    const Turns lanes;
    for (unsigned turn = 0; turn < kLanes; ++turn) {
      if (lanes[turn] < warp.size() && warp[lanes[turn]].state == State::kReady) resume(first + lanes[turn]);
    }
    for (const Thread& waiter : warp) {
      if (waiter.state == State::kAtWarpCall) try_collective(warp, waiter);
    }
  } while (std::any_of(warp.begin(), warp.end(), [](const Thread& lane) { return lane.state == State::kReady; }));
  for (const Thread& lane : warp) {
    if (lane.state == State::kAtWarpCall) divergence(lane, "divergent warp: a lane in the mask never makes this call");
  }
}

// Returns false once the block has returned.
bool Multiprocessor::leave_barrier() {
  const std::span<Thread> block(threads_.data(), size_);
  const auto waits = [](const Thread& thread) { return thread.state == State::kAtBarrier; };
  const auto waiter = std::find_if(block.begin(), block.end(), waits);
  if (waiter == block.end()) return false;
  for (Thread& other : block) {
    if (!waits(other) || other.line != waiter->line) {
      divergence(*waiter, "divergent barrier: a thread of the block never reaches this __syncthreads");
    }
    other.state = State::kReady;
  }
  return true;
}

Multiprocessor& caller() {
  if (active == nullptr) fault("the host called a device function");
  return *active;
}

// A meeting that orders memory. With a second one, no thread can release its later writes before all have acquired.
template <class Meet>
void synchronize(Token& token, const Meet& meet) {
  meet();
  if (!checks_races()) return;
  token.release();
  meet();
  token.acquire();
}

}  // namespace

int lane() { return static_cast<int>(caller().lane()); }

void block_barrier(int line) {
  Multiprocessor& multiprocessor = caller();
  multiprocessor.thread().line = line;
  synchronize(multiprocessor.barrier_token(), [&] { multiprocessor.park(State::kAtBarrier); });
}

void warp_barrier(unsigned mask) {
  synchronize(caller().warp_token(), [mask] { warp_exchange(mask, 0, 0, kAnyLine); });
}

WarpResult warp_exchange(unsigned mask, std::uint64_t value, int source, int line) {
  Thread& self = caller().thread();
  self.mask = mask;
  self.value = value;
  self.source = source;
  self.line = line;
  if ((mask >> lane() & 1) == 0) divergence(self, "divergent warp: the calling lane is not in the mask");
  caller().park(State::kAtWarpCall);
  return self.result;
}

// ThreadSanitizer has no fences. Ordering each after all earlier ones allows every correct use, and some wrong ones.
void memory_fence() {
  static Token fences;
  fences.acquire();
  fences.release();
}

void maybe_yield() {
  static unsigned atomics = 0;  // no library code, which might be an instrumented copy, runs on a fiber
  ++counters().atomics;
  if (active != nullptr && ++atomics % kAtomicsPerYield == 0) active->park(State::kReady);
}

void run_grid(dim3 grid, dim3 block, const std::function<void()>& thread) {
  static Multiprocessor& first = *new Multiprocessor;  // destroying one would unwind its parked fibers
  static Multiprocessor& second = *new Multiprocessor;
  gridDim = grid;
  blockDim = block;
  dice.seed(static_cast<std::uint_fast32_t>(++settings().seed * 0x9e3779b97f4a7c15 >> 33));
  std::vector<std::size_t> blocks(volume(grid));
  std::iota(blocks.begin(), blocks.end(), 0);
  if (settings().order == Order::kReverse) std::reverse(blocks.begin(), blocks.end());
  if (settings().order == Order::kRandom) std::shuffle(blocks.begin(), blocks.end(), dice);

  // Nothing orders one half of the grid with the other, so ThreadSanitizer sees races between their blocks.
  const std::size_t moved = checks_races() ? blocks.size() / 2 : 0;
  first.prepare(block, thread);
  if (moved > 0) second.prepare(block, thread);
  first.run(std::span(blocks).subspan(moved));
  if (moved > 0) std::thread(&Multiprocessor::run, &second, std::span(blocks).first(moved)).join();
  first.finish();
  second.finish();
}

}  // namespace alhena::emulator::detail
