// Streams, events and launches. Work runs as late as CUDA allows: only when the host waits for it, or for something
// that depends on it. So a missing synchronization reads stale data every time, not once in a while.
#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "arena.hpp"
#include "runtime.hpp"

using namespace alhena::emulator;
using namespace alhena::emulator::detail;

using Clock = std::chrono::steady_clock;

struct CUstream_st {
  int card = 0;
  bool follows_default = false;  // waits for the card's default stream, which also waits for it
  std::deque<std::function<void()>> pending;
  std::uint64_t finished = 0;
};

namespace {

constexpr std::size_t kMaxArgumentBytes = 4096;

using Stream = std::shared_ptr<CUstream_st>;

// The point in a stream after a count of its operations.
struct Mark {
  static Mark end_of(const Stream& stream) { return {stream, stream->finished + stream->pending.size()}; }

  bool reached() const { return stream == nullptr || stream->finished >= count; }

  void step() const {
    const std::function<void()> work = std::move(stream->pending.front());
    stream->pending.pop_front();
    work();
    ++stream->finished;
  }

  void reach() const {
    while (!reached()) step();
  }

  Stream stream;
  std::uint64_t count = 0;
};

}  // namespace

struct CUevent_st {
  bool timed = false;
  Mark mark;
  std::shared_ptr<Clock::time_point> time;
};

namespace {

struct Handles {
  std::map<int, Stream> default_streams;  // by card
  std::map<cudaStream_t, Stream> streams;
  std::map<cudaEvent_t, std::unique_ptr<CUevent_st>> events;
};

Handles& handles() {
  static Handles& all = *new Handles;  // outlives statics that own streams
  return all;
}

bool exists(cudaEvent_t event) { return handles().events.contains(event); }

Stream default_stream(int card) {
  Stream& stream = handles().default_streams[card];
  if (stream == nullptr) stream = std::make_shared<CUstream_st>(CUstream_st{.card = card});
  return stream;
}

void follow(const Stream& stream, const Mark& mark) {
  if (!mark.reached()) stream->pending.emplace_back([mark] { mark.reach(); });
}

// Calls `use` with the handle's stream, after adding the waits that the default stream implies.
template <class Use>
cudaError_t with_stream(cudaStream_t handle, const Use& use) {
  if (const cudaError_t error = require_card()) return error;
  if (handle != nullptr && !handles().streams.contains(handle)) return fail(cudaErrorInvalidResourceHandle);
  const Stream stream = handle == nullptr ? default_stream(current_card()) : handles().streams[handle];
  if (stream->follows_default) follow(stream, Mark::end_of(default_stream(stream->card)));
  for (const auto& [key, other] : handles().streams) {
    if (handle == nullptr && other->follows_default && other->card == stream->card) follow(stream, Mark::end_of(other));
  }
  return use(stream);
}

cudaError_t wait_for(const Mark& mark) {
  ++counters().waits;
  mark.reach();
  Arena::instance().close();
  return cudaSuccess;
}

// Each poll runs one operation, so a polling loop ends, and a single poll proves nothing.
cudaError_t poll(const Mark& mark) {
  if (mark.reached()) return cudaSuccess;
  mark.step();
  Arena::instance().close();
  return cudaErrorNotReady;
}

bool fits(dim3 size, dim3 most) {
  return size.x > 0 && size.y > 0 && size.z > 0 && size.x <= most.x && size.y <= most.y && size.z <= most.z;
}

}  // namespace

cudaError_t alhena::emulator::detail::enqueue(cudaStream_t stream, std::function<void()> work) {
  return with_stream(stream, [&](const Stream& found) {
    found->pending.push_back(std::move(work));
    return cudaSuccess;
  });
}

cudaError_t alhena::emulator::detail::launch(const cudaLaunchConfig_t& config,
                                             std::initializer_list<Argument> arguments, std::function<void()> thread) {
  const dim3 grid = config.gridDim;
  const dim3 block = config.blockDim;
  if (!fits(grid, {0x7fffffff, 0xffff, 0xffff}) || !fits(block, {kMaxBlockThreads, kMaxBlockThreads, 64}) ||
      block.x * block.y * block.z > kMaxBlockThreads) {
    return fail(cudaErrorInvalidConfiguration);
  }
  if (config.dynamicSmemBytes > 0 || config.numAttrs > 0) return fail(cudaErrorNotSupported);
  std::size_t bytes = 0;
  for (const Argument& next : arguments)
    bytes = (bytes + next.alignment - 1) / next.alignment * next.alignment + next.size;
  if (bytes > kMaxArgumentBytes) return fail(cudaErrorInvalidValue);

  return with_stream(config.stream, [&](const Stream& stream) {
    if (stream->card != current_card()) return fail(cudaErrorInvalidResourceHandle);
    for (const Argument& argument : arguments) check_pointers(argument);
    ++counters().launches;
    stream->pending.emplace_back([grid, block, kernel = std::move(thread)] {
      Arena::instance().open();
      run_grid(grid, block, kernel);
    });
    return cudaSuccess;
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return enqueue(stream, [function, data] {
    Arena::instance().close();
    function(data);
  });
}

cudaError_t cudaDeviceSynchronize() {
  if (const cudaError_t error = require_card()) return error;
  for (const auto& [key, stream] : handles().streams) {
    if (stream->card == current_card()) Mark::end_of(stream).reach();
  }
  return cudaStreamSynchronize(nullptr);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  if (const cudaError_t error = require_card()) return error;
  const auto created = std::make_shared<CUstream_st>(CUstream_st{current_card(), (flags & cudaStreamNonBlocking) == 0});
  *stream = created.get();
  handles().streams[*stream] = created;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const auto removed = handles().streams.extract(stream);
  return removed ? wait_for(Mark::end_of(removed.mapped())) : fail(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return with_stream(stream, [](const Stream& found) { return wait_for(Mark::end_of(found)); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return with_stream(stream, [](const Stream& found) { return poll(Mark::end_of(found)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  if (!exists(event)) return fail(cudaErrorInvalidResourceHandle);
  return enqueue(stream, [mark = event->mark] { mark.reach(); });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  if (const cudaError_t error = require_card()) return error;
  auto created = std::make_unique<CUevent_st>(CUevent_st{.timed = (flags & cudaEventDisableTiming) == 0});
  *event = created.get();
  handles().events[*event] = std::move(created);
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return handles().events.erase(event) > 0 ? cudaSuccess : fail(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  if (!exists(event)) return fail(cudaErrorInvalidResourceHandle);
  return with_stream(stream, [event](const Stream& found) {
    event->time = std::make_shared<Clock::time_point>();
    found->pending.emplace_back([time = event->time] { *time = Clock::now(); });
    event->mark = Mark::end_of(found);
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return exists(event) ? wait_for(event->mark) : fail(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return exists(event) ? poll(event->mark) : fail(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  for (cudaEvent_t event : {start, end}) {
    if (!exists(event) || !event->timed || event->time == nullptr) return fail(cudaErrorInvalidResourceHandle);
    if (!event->mark.reached()) return cudaErrorNotReady;
  }
  *milliseconds = std::chrono::duration<float, std::milli>(*end->time - *start->time).count();
  return cudaSuccess;
}
