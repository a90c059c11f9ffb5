// The command line of a program that runs several measures: their names, and each one's options.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "alhena/app/builtin/measure_line.hpp"

namespace alhena::app::detail {

// An option goes to every named measure that has it. Where several have one, --MEASURE-OPTION is for that one alone.
class MeasureList {
 public:
  // Those that a command line can give all that they need.
  static std::vector<const Measure*> offered();

  // Declares the next argument, NAME,NAME,..., and the options.
  void declare(Options& options);

  // Once the command line is read, in the order given.
  const std::vector<std::string>& names() const { return names_; }
  std::vector<Call>& calls() { return calls_; }

 private:
  void check();

  std::string list_;
  MeasureOptions for_all_;
  std::map<std::string, MeasureOptions> for_one_;  // by measure
  std::vector<std::string> names_;
  std::vector<Call> calls_;
};

}  // namespace alhena::app::detail
