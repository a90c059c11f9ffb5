// Compiled once for each back end.
#include "alhena/analyzer/runner.hpp"

#include "alhena/analyzer/backend.hpp"
#include "alhena/analyzer/checkpoint/keeper.hpp"

namespace alhena::detail {
namespace {

class BackendRunner final : public EngineRunner<Backend> {
 public:
  BackendRunner(const Graph<>& graph, const Backend::Options& options) : engine_(graph, options) {}

  Engine<Backend>& engine() override { return engine_; }
  void prepare(Layouts layouts) override { engine_.prepare(layouts); }
  void keep(Checkpoints* checkpoints, const Listener& on_resume) override {
    keep_loops(engine_, checkpoints, on_resume);
  }
  void on_round(Listener listener) override { engine_.on_round(std::move(listener)); }
  std::vector<std::string> remarks() override { return context_of(engine_).backend.remarks(); }

 private:
  Engine<Backend> engine_;
};

}  // namespace

template <class Device>
std::unique_ptr<Runner> make_runner(const Graph<>& graph, const GpuOptions& gpu) {
  typename Device::Options options;
  if constexpr (std::is_same_v<typename Device::Options, GpuOptions>) options = gpu;
  return std::make_unique<BackendRunner>(graph, options);
}

template std::unique_ptr<Runner> make_runner<Backend>(const Graph<>&, const GpuOptions&);

}  // namespace alhena::detail
