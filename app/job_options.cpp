#include "alhena/app/job_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "alhena/app/input_options.hpp"
#include "alhena/app/output_options.hpp"

namespace alhena::app::detail {
namespace {

std::vector<double> parse_shares(std::string_view text) {
  std::vector<double> shares;
  for (const std::string& part : split_commas(text)) shares.push_back(parse_real(part));
  const auto [least, most] = std::minmax_element(shares.begin(), shares.end());
  if (*least < 0 || *most == 0) throw UsageError("shares must be 0 or more, and one must be above 0");
  return shares;
}

}  // namespace

std::uint64_t parse_size(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string unit(text.substr(digits));
  for (char& letter : unit) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  int power = 0;
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    if (digits > 0 && (unit == prefix || unit == prefix + "B" || (power > 0 && unit == prefix + "IB"))) {
      const double bytes = std::ldexp(parse_real(text.substr(0, digits)), power);
      if (bytes >= 1 && bytes < 0x1p63) return static_cast<std::uint64_t>(bytes);
    }
    power += 10;
  }
  throw UsageError(fmt::format("'{}' is not a size such as 512M or 40G", text));
}

void JobOptions::declare_reading_and_running(Options& options) {
  declare_input_options(options, read);

  options.heading("Running");
  options.choice("device", device,
                 {{"auto", DeviceWish::automatic}, {"cpu", DeviceWish::cpu}, {"gpu", DeviceWish::gpu}},
                 "auto gives each usable GPU to one rank, and runs the other ranks on the CPU");
  options.value(
      "gpu-memory", "SIZE", [this](const std::string& given) { gpu_memory = parse_size(given); },
      "use at most this much of a GPU, such as 40G; edges beyond it are streamed");
  options.value(
      "shares", "A,B,...", [this](const std::string& given) { shares = parse_shares(given); },
      "each rank's share of the graph (by speed and memory)");
  options.choice("mode", mode, {{"auto", Mode::automatic}, {"sparse", Mode::sparse}, {"dense", Mode::dense}},
                 "force every step to push, or to pull");
}

void JobOptions::declare(Options& options) {
  series_name.empty() ? options.input("GRAPH", graph) : options.inputs(series_name, series);

  options.heading("Results");
  options.output(
      "output", "FILE", output,
      fmt::format("write {} or as the ending says: .csv, .json, .jsonl, .parquet, .arrow, {}perhaps with .gz or "
                  ".zst; - is standard output",
                  rows.empty() ? "every vertex, as label<TAB>value" : rows + ", with a tab between",
                  rows.empty() ? ".graphml or .gexf, " : ""));
  if (!rows.empty()) options.hide({"top"});
  if (!options.declares("to")) {  // a toolkit may have its own
    using alhena::detail::Contents;
    declare_output_format(options, rows.empty() ? Contents::results : Contents::table, output, output_format);
  }
  options.count("top", "N", top, 0, "rows to print (10)");
  options.output("stats", "FILE", stats, "write sizes, times and each rank's figures as JSON");
  options.output("report", "FILE.html", report,
                 "write one page to send: the ranking, how it was made, a map and communities");

  declare_reading_and_running(options);
  options.count("repeat", "N", repeat, 1, "run the algorithm N times on one load");
  checkpoint.declare(options);
  options.check([this] {
    if (output_format && output.empty()) output = "-";
    for (std::string* path : {&output, &stats, &report}) {
      if (*path == "/dev/stdout") *path = "-";
    }
    if (!stats.empty() && stats == output) throw UsageError("--output and --stats name the same place");
    if (!report.empty() && (report == output || report == stats)) throw UsageError("--report needs a place of its own");
  });
}

alhena::detail::Destination JobOptions::destination() const {
  return destination_of(output, alhena::detail::Contents::results, output_format);
}

}  // namespace alhena::app::detail
