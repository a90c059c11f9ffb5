// Turns an algorithm into a program with the common options, on whichever device each rank has. A toolkit is a struct:
//
//   static constexpr About kAbout;           the text of --help
//   static constexpr Layouts kLayouts;       what the algorithm needs
//   void declare(Options&);                  optional: its own options
//   void adjust(ReadOptions&) const;         optional: how it needs the file read
//   checkpoint_settings() const;             optional: allows --checkpoint; returns a std::vector<Setting>
//   void run(auto& engine, Job&) const;      calls Job::compute, then reports
//
// Its source ends in ALHENA_TOOLKIT(TheStruct), and is built by alhena_add_algorithm.
#pragma once

#include <algorithm>
#include <string>
#include <type_traits>
#include <vector>

#include "alhena/analyzer/checkpoint/keeper.hpp"
#include "alhena/app/backend.hpp"
#include "alhena/app/frame.hpp"
#include "alhena/core/engine/engine.hpp"

namespace alhena::app::detail {

template <class Toolkit>
concept Resumes = requires(Toolkit toolkit) {
  toolkit.checkpoint_settings();
};

template <class Device, class Toolkit>
void run_on(const Toolkit& toolkit, FramedJob& job, Graph<> graph, const typename Device::Options& options) {
  Engine<Device> engine(std::move(graph), options);
  engine.prepare(Toolkit::kLayouts);
  engine.on_round([&job](const Round& round) { job.end_round(round); });
  if constexpr (Resumes<const Toolkit>) {
    alhena::detail::keep_loops(engine, job.checkpoints(), [&job](const Round& round) { job.resume(round); });
  }
  const std::vector<std::string> known = context_of(engine).backend.remarks();
  job.begin(engine.graph(), known);
  toolkit.run(engine, static_cast<Job&>(job));
  std::vector<std::string> added = context_of(engine).backend.remarks();
  std::erase_if(added, [&](const std::string& line) { return std::ranges::count(known, line) > 0; });
  job.remark(added);
  job.end();
}

// Instantiated in the device pass.
template <class Toolkit>
void run_on_gpu(const Toolkit& toolkit, FramedJob& job, Graph<> graph);

#ifdef ALHENA_DEVICE_PASS

template <class Toolkit>
void run_on_gpu(const Toolkit& toolkit, FramedJob& job, Graph<> graph) {
  run_on<Gpu>(toolkit, job, std::move(graph), job.gpu_options());
}

#define ALHENA_TOOLKIT(Toolkit) \
  template void alhena::app::detail::run_on_gpu(const Toolkit&, alhena::app::detail::FramedJob&, alhena::Graph<>)

#else

// A member with the right name and the wrong signature is called too, and so is an error and not ignored.
template <class Toolkit>
concept Declares = requires {
  &Toolkit::declare;
}
|| requires(Toolkit toolkit, Options options) { toolkit.declare(options); };
template <class Toolkit>
concept Adjusts = requires {
  &Toolkit::adjust;
}
|| requires(Toolkit toolkit, ReadOptions read) { toolkit.adjust(read); };

template <class Toolkit>
class ToolkitFrame final : public Frame {
 public:
  About about() const override { return Toolkit::kAbout; }
  Layouts layouts() const override { return Toolkit::kLayouts; }
  bool can_resume() const override { return Resumes<Toolkit>; }

  void declare([[maybe_unused]] Options& options, JobOptions&) override {
    if constexpr (Declares<Toolkit>) toolkit_.declare(options);
  }

  void adjust([[maybe_unused]] JobOptions& common) override {
    if constexpr (Adjusts<Toolkit>) toolkit_.adjust(common.read);
    if constexpr (Resumes<Toolkit>) {
      common.checkpoint.settings = toolkit_.checkpoint_settings();
    }
  }

  void run(FramedJob& job) override {
    Graph<> graph = job.load(Toolkit::kLayouts);
#ifdef ALHENA_HAS_DEVICE_PASS
    if (job.gpu_options().card) return run_on_gpu(toolkit_, job, std::move(graph));
#endif
    run_on<Cpu>(toolkit_, job, std::move(graph), {});
  }

 private:
  Toolkit toolkit_;
};

template <class Toolkit>
int run_toolkit(int argc, char** argv) {
  ToolkitFrame<Toolkit> frame;
  return run_frame(argc, argv, frame, run_toolkit<Toolkit>);
}

#define ALHENA_TOOLKIT(Toolkit)                                                                     \
  int main(int argc, char** argv) { return alhena::app::detail::run_toolkit<Toolkit>(argc, argv); } \
  static_assert(std::is_class_v<Toolkit>)

#endif

}  // namespace alhena::app::detail
