// What the emulator's own files share.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <emulator.hpp>
#include <functional>

namespace alhena::emulator::detail {

inline constexpr int kGarbage = 0xa5;
inline constexpr unsigned kMaxBlockThreads = 1024;

// cards.cpp

// Reports a fault that a card would answer with a hang or with undefined behaviour, and aborts.
[[noreturn]] void fault(const char* what);

// Keeps `error` for cudaGetLastError, and returns it.
cudaError_t fail(cudaError_t error);

// Fails as every call that needs a card does when there is no driver, or no visible card.
cudaError_t require_card();

// Cards are numbered as in the machine, whatever CUDA_VISIBLE_DEVICES says.
int current_card();

// memory.cpp

// Faults if the argument points where the current card cannot reach.
void check_pointers(const Argument& argument);

// streams.cpp

// Fails for a stream that does not exist.
cudaError_t enqueue(cudaStream_t stream, std::function<void()> work);

// blocks.cpp

void run_grid(dim3 grid, dim3 block, const std::function<void()>& thread);

}  // namespace alhena::emulator::detail
