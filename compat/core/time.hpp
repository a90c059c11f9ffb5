// Gemini's clock.
#pragma once

#include <sys/time.h>

#include <chrono>

// Seconds since 1970.
inline double get_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}
