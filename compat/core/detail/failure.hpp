// Gemini's programs catch nothing, so a failure is reported here and ends the job.
#pragma once

#include <functional>
#include <string>

namespace alhena {

class Communicator;

namespace detail {
namespace gemini {

// For a failure that perhaps only this rank has met. The exit status is 1.
[[noreturn]] void fail(const std::string& message);

// Runs `work`, and fails if it throws. A JobError is reported once, by the root.
void or_fail(const Communicator& communicator, const std::function<void()>& work);

}  // namespace gemini
}  // namespace detail
}  // namespace alhena
