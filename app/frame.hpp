// The main function of every toolkit, built in or not.
#pragma once

#include <functional>

#include "alhena/app/job.hpp"
#include "alhena/app/program.hpp"

namespace alhena::app::detail {

// What one command line's run is made of.
class Frame {
 public:
  virtual ~Frame() = default;

  virtual About about() const = 0;
  virtual Layouts layouts() const = 0;
  virtual bool can_resume() const { return false; }

  // What its results are, as far as is known before it runs: "scores", "distances", "groups" or "figures".
  virtual std::string_view results() const { return "scores"; }

  // Declares the toolkit's own options. It comes before the common ones are declared.
  virtual void declare(Options& options, JobOptions& common) = 0;

  // Once the command line is read: says how the graph is to be read, and what a checkpoint records.
  virtual void adjust(JobOptions& common) = 0;

  // Takes the job from `load` to `end`.
  virtual void run(FramedJob& job) = 0;
};

// As a batch's worker, the program runs many command lines, each through `main`, which makes a fresh frame.
int run_frame(int argc, char** argv, Frame& frame, const std::function<int(int, char**)>& main);

}  // namespace alhena::app::detail
