#include "alhena/app/frame.hpp"

#include "alhena/app/serve/serve.hpp"

namespace alhena::app::detail {

int run_frame(int argc, char** argv, Frame& frame, const std::function<int(int, char**)>& main) {
  JobOptions common{.command = {argv, argv + argc}};
  const auto declare = [&](Options& options) {
    frame.declare(options, common);
    common.declare(options);
  };
  if (is_batch_worker(argc, argv)) return serve_batch(declare, frame.layouts(), main);
  return run_program(argc, argv, frame.about(), declare, [&](const Communicator& communicator, Console& console) {
    common.checkpoint.program = frame.about().name;
    frame.adjust(common);
    FramedJob job(communicator, console, common);
    frame.run(job);
  });
}

}  // namespace alhena::app::detail
