// Runs the real programs, from a test program of one rank.
#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace alhena::test {

using Command = std::vector<std::string>;

struct Outcome {
  int status;  // 124 if it hung, and 128 + N if signal N ended it
  std::string out;
  std::string err;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

// The built program, such as "toolkits/pagerank".
std::string program(std::string_view name);

// Runs the words with no shell, under mpiexec if `ranks` is above 1.
Outcome run(const Command& command, int ranks = 1);

}  // namespace alhena::test
