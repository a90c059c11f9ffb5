#include "alhena/app/frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "alhena/app/serve/serve.hpp"

namespace alhena::app::detail {
namespace {

// A number may be one of Gemini's arguments, whatever files there are.
void refuse_second_graph(std::string_view toolkit, const std::string& word) {
  std::error_code absent;
  const bool is_number = std::ranges::all_of(word, [](unsigned char letter) { return std::isdigit(letter) != 0; });
  if (is_number || !std::filesystem::is_regular_file(word, absent)) return;
  throw UsageError(
      fmt::format("this takes one graph, and '{}' is a second. To run it on each: batch {} GRAPH... "
                  "--output DIR --series FILE",
                  word, toolkit));
}

}  // namespace

int run_frame(int argc, char** argv, Frame& frame, const std::function<int(int, char**)>& main) {
  JobOptions common{.command = {argv, argv + argc}};
  const auto declare = [&](Options& options) {
    frame.declare(options, common);
    common.declare(options);
    if (!frame.can_resume()) options.hide({"checkpoint", "checkpoint-every"});
    if (!common.series_name.empty()) return;
    options.surplus([&frame](const std::string& word) { refuse_second_graph(frame.about().name, word); });
  };
  if (is_batch_worker(argc, argv)) return serve_batch(declare, frame.layouts(), frame.results(), main);
  return run_program(argc, argv, frame.about(), declare, [&](const Communicator& communicator, Console& console) {
    common.checkpoint.program = frame.about().name;
    frame.adjust(common);
    FramedJob job(communicator, console, common);
    frame.run(job);
  });
}

}  // namespace alhena::app::detail
