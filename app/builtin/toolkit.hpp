// The toolkit of a built-in measure. All but its example follows from the measure's description.
#pragma once

#include <string_view>

namespace alhena::app::detail {

struct GeminiLine;
extern const GeminiLine kGeminiPageRank;
extern const GeminiLine kGeminiBfs;
extern const GeminiLine kGeminiComponents;
extern const GeminiLine kGeminiSssp;
extern const GeminiLine kGeminiBetweenness;

// Call from main, and return the result. With `gemini`, the toolkit also takes that command line of Gemini's.
int run_builtin(int argc, char** argv, std::string_view measure, std::string_view example,
                const GeminiLine* gemini = nullptr);

}  // namespace alhena::app::detail
