// The least that needs run_program.
#include <string>

#include "alhena/app/program.hpp"

int main(int argc, char** argv) {
  std::string title;
  return alhena::app::run_program(
      argc, argv, {"count_ranks", "TITLE", "Counts the ranks.", "count_ranks Ranks"},
      [&](alhena::app::Options& options) { options.argument("TITLE", title); },
      [&](const alhena::Communicator& ranks, alhena::app::Console& console) {
        console.print(title + ": " + std::to_string(ranks.size()));
      });
}
