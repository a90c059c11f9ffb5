#pragma once

#include <string_view>

// Runs the named piece of CUDA code, as written correctly or with its fault, and tells whether the answer was right.
bool gives_right_answer(std::string_view name, bool faulty);
