// Answers have up to 2^24 lines, on which awk would take longer than the toolkits that wrote them.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>

#include "alhena/app/program.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/wording.hpp"
#include "bench/gpu/commands.hpp"

namespace alhena::bench {
namespace {

// Devices add in different orders. Whole numbers below its inverse must still be equal.
constexpr double kRelativeTolerance = 1e-8;

// NaN unless the whole text is a number.
double number_in(std::string_view text) {
  double number = 0;
  const auto [end, status] = std::from_chars(text.begin(), text.end(), number);
  return status == std::errc{} && end == text.end() ? number : NAN;
}

std::string_view take_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find('\t'));
  line.remove_prefix(std::min(field.size() + 1, line.size()));
  return field;
}

bool lines_agree(std::string_view expected, std::string_view found, double noise) {
  if (take_field(expected) != take_field(found)) return false;
  while (!expected.empty() || !found.empty()) {
    const std::string_view first = take_field(expected);
    const std::string_view second = take_field(found);
    if (first == second && first.find("nan") == std::string_view::npos) continue;
    const double wanted = number_in(first);
    const double gap = std::abs(wanted - number_in(second));
    if (!(gap <= noise || gap / std::abs(wanted) <= kRelativeTolerance)) return false;
  }
  return true;
}

void compare_files(const std::string& expected_path, const std::string& found_path, double noise) {
  std::ifstream expected(expected_path);
  std::ifstream found(found_path);
  std::string wanted;
  std::string line;
  std::string example;
  std::uint64_t lines = 0;
  std::uint64_t wrong = 0;
  for (; std::getline(expected, wanted); ++lines) {
    if (!std::getline(found, line)) throw JobError(fmt::format("{} lacks line {}", found_path, lines + 1));
    if (!lines_agree(wanted, line, noise) && wrong++ == 0) example = fmt::format("'{}' in place of '{}'", line, wanted);
  }
  if (lines == 0) throw JobError(expected_path + " is missing or empty");
  if (std::getline(found, line)) throw JobError(fmt::format("{} goes on after line {}", found_path, lines));
  std::ranges::replace(example, '\t', ' ');
  if (wrong > 0) {
    throw JobError(
        fmt::format("the answers differ at {}, first with {}", detail::counted(wrong, "vertex", "vertices"), example));
  }
}

}  // namespace

int compare_answers(int argc, char** argv) {
  constexpr app::About kAbout{"compare", "EXPECTED FOUND [options]",
                              "Fails unless two toolkits' outputs have the same labels, and values within 1e-8.",
                              "builtin compare cpu.tsv gpu.tsv"};
  std::string expected;
  std::string found;
  double noise = 0;
  const auto declare = [&](app::Options& options) {
    options.argument("EXPECTED", expected);
    options.argument("FOUND", found);
    options.value(
        "noise", "X", [&](const std::string& given) { noise = app::parse_real(given); },
        "values this close agree too (0)");
  };
  return app::run_program(argc, argv, kAbout, declare,
                          [&](const Communicator&, app::Console&) { compare_files(expected, found, noise); });
}

}  // namespace alhena::bench
