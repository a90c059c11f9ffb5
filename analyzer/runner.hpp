// An engine on either device, for code that is compiled once.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "alhena/core/engine/loop.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena {
class Cpu;
class Gpu;
template <class Backend, class EdgeData>
class Engine;
}  // namespace alhena

namespace alhena::detail {

class Checkpoints;

// Making one is collective, as are `prepare` and `keep`.
class Runner {
 public:
  using Listener = std::function<void(const Round&)>;

  virtual ~Runner() = default;

  // Builds the layouts that are missing. Later steps choose among these.
  virtual void prepare(Layouts layouts) = 0;

  // The next run resumes from these checkpoints and saves to them, unless they are null.
  virtual void keep(Checkpoints* checkpoints, const Listener& on_resume) = 0;

  virtual void on_round(Listener listener) = 0;
  virtual std::vector<std::string> remarks() = 0;
};

// What make_runner<Device> gives.
template <class Device>
class EngineRunner : public Runner {
 public:
  virtual Engine<Device, Weight>& engine() = 0;
};

// `gpu` is for a Gpu only.
template <class Device>
std::unique_ptr<Runner> make_runner(const Graph<>& graph, const GpuOptions& gpu);

}  // namespace alhena::detail
