// A toolkit's side of a batch. Each rank of toolkits/batch starts the toolkit's own program once, as a worker, and
// sends it one command line after another. So a graph costs no start-up, and its result is the toolkit's own.
//
//   request            reply
//   options            the name, placeholder and help of each option or heading
//   check WORD...      what is wrong with this command line, or nothing
//   cards              for each visible card, its UUID and the value of CUDA_VISIBLE_DEVICES that shows it alone
//   device             the toolkit's layouts as four digits; the card's name, or why there is none; its free bytes
//   results            what they are, as Frame::results says. An older toolkit replies with nothing
//   run WORD...        the exit status of this command line
#pragma once

#include <functional>
#include <string_view>

#include "alhena/app/options.hpp"
#include "alhena/core/graph/layouts.hpp"

namespace alhena::app::detail {

// A worker's only argument. The number is the version of the requests above.
inline constexpr std::string_view kWorkerArgument = "--batch-worker-1";
inline constexpr int kWorkerSocket = 3;

inline bool is_batch_worker(int argc, char** argv) { return argc == 2 && argv[1] == kWorkerArgument; }

// Answers requests until the socket closes. `run` is the toolkit's main function.
int serve_batch(const std::function<void(Options&)>& declare, Layouts layouts, std::string_view results,
                const std::function<int(int, char**)>& run);

}  // namespace alhena::app::detail
