#include "toolkits/parts/batch/calibration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "alhena/analyzer/calibrate_graph.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;
namespace fs = std::filesystem;

constexpr unsigned kLeastScale = 4;
constexpr unsigned kMostScale = 18;

// Several of the kernel's time slices, so that a rank that shares its cores sees it.
constexpr double kSeconds = 0.04;

GraphSize trial_size(unsigned scale, bool is_text) {
  return {.vertices = VertexId{1} << scale, .edges = core::kTrialEdgesPerVertex << scale, .is_text = is_text};
}

// The algorithm's options decide how much work there is, so they are kept unless they name something in the user's
// graphs.
std::vector<Handed> trial_options(std::vector<Handed> options) {
  std::erase_if(options, [](const Handed& option) { return option.role == Handed::Role::reading || option.is_file; });
  for (Handed& option : options) {
    if (option.name == "source" || option.name == "target") option.value = std::string("0");  // GCC 12 warns at "0"
  }
  return options;
}

// A generated graph in a temporary folder.
class Trial {
 public:
  Trial(const BatchSettings& settings, bool is_text)
      : worker_(*settings.worker),
        options_(trial_options(settings.handed)),
        is_text_(is_text),
        folder_(fs::temp_directory_path() / "alhena-XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr)
      throw Error(fmt::format("cannot make {}: {}", folder_, std::strerror(errno)));
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  void write(unsigned scale) const {
    HostArray<core::StoredEdge> edges = core::trial_edges(scale);
    if (is_text_) {
      std::string text;
      for (const auto [source, target] : edges) fmt::format_to(std::back_inserter(text), "{} {}\n", source, target);
      core::OutputFile file(folder_ + "/graph");
      file.write(text);
      file.commit();
    } else {
      const auto source = core::memory_source({}, {.vertices = VertexId{1} << scale}, std::move(edges));
      core::write_alhena({}, folder_ + "/graph", *source);
    }
  }

  double seconds() const {
    worker_.start();
    const core::Stopwatch watch;
    const Verdict verdict = worker_.run(command_line(folder_ + "/graph", folder_ + "/result", options_));
    if (!verdict.error.empty()) throw Error(verdict.error);
    return watch.seconds();
  }

 private:
  Worker& worker_;
  std::vector<Handed> options_;
  bool is_text_;
  std::string folder_;
};

}  // namespace

Speed calibrate(const BatchSettings& settings, const Device& device, const GraphSize& largest) {
  const auto size = [&](unsigned scale) { return trial_size(scale, largest.is_text); };
  if (!device.holds(size(kLeastScale))) return {};
  const Trial trial(settings, largest.is_text);
  unsigned scale = kLeastScale;
  trial.write(scale);
  const double fixed = std::min({trial.seconds(), trial.seconds(), trial.seconds()});  // the first also loads kernels

  const auto is_last = [&](double seconds) {
    return seconds - fixed >= kSeconds || scale == kMostScale || size(scale).work() >= largest.work() ||
           !device.holds(size(scale + 2));
  };
  double seconds = fixed;
  while (!is_last(seconds)) {
    trial.write(scale += 2);
    seconds = trial.seconds();
    if (is_last(seconds)) seconds = std::min(seconds, trial.seconds());  // so that one stall cannot count
  }
  return {fixed, std::max(seconds - fixed, seconds / 10) / size(scale).work()};
}

}  // namespace alhena::app::detail
