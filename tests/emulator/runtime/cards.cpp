// The emulated machine: its settings, driver and cards, and the last error.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "runtime.hpp"

using namespace alhena::emulator;
using namespace alhena::emulator::detail;

namespace {

struct ErrorText {
  cudaError_t error;
  const char* name;
  const char* text;
};

constexpr ErrorText kErrors[] = {
    {cudaSuccess, "cudaSuccess", "no error"},
    {cudaErrorInvalidValue, "cudaErrorInvalidValue", "invalid argument"},
    {cudaErrorMemoryAllocation, "cudaErrorMemoryAllocation", "out of memory"},
    {cudaErrorInvalidConfiguration, "cudaErrorInvalidConfiguration", "invalid configuration argument"},
    {cudaErrorInsufficientDriver, "cudaErrorInsufficientDriver",
     "CUDA driver version is insufficient for CUDA runtime version"},
    {cudaErrorDevicesUnavailable, "cudaErrorDevicesUnavailable", "CUDA-capable device(s) is/are busy or unavailable"},
    {cudaErrorNoDevice, "cudaErrorNoDevice", "no CUDA-capable device is detected"},
    {cudaErrorInvalidDevice, "cudaErrorInvalidDevice", "invalid device ordinal"},
    {cudaErrorInvalidResourceHandle, "cudaErrorInvalidResourceHandle", "invalid resource handle"},
    {cudaErrorNotReady, "cudaErrorNotReady", "device not ready"},
    {cudaErrorNotSupported, "cudaErrorNotSupported", "operation not supported"},
};

cudaError_t last_error = cudaSuccess;
int current_device = 0;

ErrorText explain(cudaError_t error) {
  for (const ErrorText& known : kErrors) {
    if (known.error == error) return known;
  }
  return {error, "unrecognized error code", "unrecognized error code"};
}

template <class Number>
bool parse(std::string_view text, Number& number) {
  const auto [end, status] = std::from_chars(text.begin(), text.end(), number);
  return status == std::errc{} && end == text.end();
}

template <class Number>
void read_number(const std::string& variable, Number& number) {
  const char* text = std::getenv(variable.c_str());
  if (text != nullptr && !parse(text, number)) fault((variable + " is not a whole number").c_str());
}

template <class Choice>
void read_choice(const std::string& variable, Choice& choice, const std::array<std::string, 3>& names) {
  const char* text = std::getenv(variable.c_str());
  if (text == nullptr) return;
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end()) fault((variable + " is not " + names[0] + ", " + names[1] + " or " + names[2]).c_str());
  choice = static_cast<Choice>(found - names.begin());
}

Settings read_settings() {
  Settings read;
  read_number("ALHENA_EMULATOR_CARDS", read.cards);
  read_number("ALHENA_EMULATOR_OLD_CARDS", read.old_cards);
  read_number("ALHENA_EMULATOR_BUSY_CARDS", read.busy_cards);
  read_number("ALHENA_EMULATOR_MEMORY", read.card_bytes);
  read_number("ALHENA_EMULATOR_SEED", read.seed);
  read_choice("ALHENA_EMULATOR_DRIVER", read.driver, {"current", "old", "none"});
  read_choice("ALHENA_EMULATOR_ORDER", read.order, {"forward", "reverse", "random"});
  return read;
}

// As in CUDA, the list ends at its first entry that names no card.
std::vector<int> visible_cards() {
  std::vector<int> cards;
  const char* list = std::getenv("CUDA_VISIBLE_DEVICES");
  if (list == nullptr) {
    for (int card = 0; card < settings().cards; ++card) cards.push_back(card);
    return cards;
  }
  std::istringstream entries(list);
  int card = 0;
  for (std::string entry; std::getline(entries, entry, ',');) {
    if (!parse(entry, card) || card < 0 || card >= settings().cards) break;
    cards.push_back(card);
  }
  return cards;
}

cudaError_t require_device(int device) {
  if (settings().driver != Driver::kCurrent) return fail(cudaErrorInsufficientDriver);
  const auto count = std::ssize(visible_cards());
  if (count == 0) return fail(cudaErrorNoDevice);
  return 0 <= device && device < count ? cudaSuccess : fail(cudaErrorInvalidDevice);
}

cudaUUID_t uuid_of(int card) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  const std::array<std::uint64_t, 2> halves{std::hash<std::string_view>{}(host.data()), std::uint64_t{1} + card};
  return std::bit_cast<cudaUUID_t>(halves);
}

}  // namespace

namespace alhena::emulator {

Settings& settings() {
  static Settings current = read_settings();
  return current;
}

Counters& counters() {
  static Counters current;
  return current;
}

void detail::fault(const char* what) {
  std::fprintf(stderr, "emulator: %s\n", what);
  std::abort();
}

cudaError_t detail::fail(cudaError_t error) { return last_error = error; }

cudaError_t detail::require_card() { return require_device(current_device); }

int detail::current_card() { return visible_cards().at(current_device); }

}  // namespace alhena::emulator

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return last_error; }
const char* cudaGetErrorName(cudaError_t error) { return explain(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return explain(error).text; }

cudaError_t cudaDriverGetVersion(int* version) {
  *version = settings().driver == Driver::kCurrent ? 13000 : settings().driver == Driver::kOld ? 11040 : 0;
  return cudaSuccess;
}

// A failure leaves the count unwritten, as the real runtime does with no driver.
cudaError_t cudaGetDeviceCount(int* count) {
  if (const cudaError_t error = require_device(0)) return error;
  *count = static_cast<int>(visible_cards().size());
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  if (const cudaError_t error = require_device(device)) return error;
  if (visible_cards()[device] < settings().busy_cards) return fail(cudaErrorDevicesUnavailable);
  current_device = device;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  if (const cudaError_t error = require_card()) return error;
  *device = current_device;
  return cudaSuccess;
}

// A tiny card, so that a grid sized to fill it is cheap and still has several blocks.
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (const cudaError_t error = require_device(device)) return error;
  *properties = {"emulated GPU", uuid_of(visible_cards()[device]), settings().card_bytes};
  properties->major = visible_cards()[device] < settings().old_cards ? 7 : 9;
  properties->multiProcessorCount = 2;
  properties->maxThreadsPerMultiProcessor = properties->maxThreadsPerBlock = kMaxBlockThreads;
  properties->warpSize = warpSize;
  properties->l2CacheSize = 1 << 20;
  properties->memoryPoolsSupported = 1;
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* /*kernel*/) {
  *attributes = {.maxThreadsPerBlock = kMaxBlockThreads};
  if (const cudaError_t error = require_card()) return error;
  return current_card() < settings().old_cards ? fail(cudaErrorNoKernelImageForDevice) : cudaSuccess;
}

// A pool keeps nothing here, so its settings change nothing.
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  static char the_pool;
  *pool = reinterpret_cast<cudaMemPool_t>(&the_pool);
  return require_device(device);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr /*attribute*/, void* value) {
  return pool != nullptr && value != nullptr ? cudaSuccess : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, std::size_t /*bytes*/) {
  return pool != nullptr ? cudaSuccess : fail(cudaErrorInvalidValue);
}
