// Gemini's command lines, `GRAPH VERTICES` and perhaps one more word, and the summary lines that its scripts read.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "alhena/analyzer/analyzer.hpp"
#include "alhena/app/builtin/toolkit.hpp"
#include "alhena/app/job.hpp"

namespace alhena::app::detail {

struct GeminiRun {
  Job& job;
  Analyzer& analyzer;
  const alhena::detail::Call& call;
  const Column& column;
  const std::map<std::uint64_t, double>& changes;  // by round: a resumed run lacks the first
};

// A measure that has the flag `gemini` gets it, and then keeps to Gemini's definition.
struct GeminiLine {
  std::string_view last_word;  // if there is one, it stands for the toolkit's own `option`
  std::string_view option;
  GraphFormat format;  // unless --format names one

  // Reports the column, and prints Gemini's lines, in which a vertex is named by its label. Collective.
  void (*report)(const GeminiRun& run);
};

}  // namespace alhena::app::detail
