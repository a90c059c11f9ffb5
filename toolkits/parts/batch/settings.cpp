#include "toolkits/parts/batch/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "alhena/app/file_uses.hpp"
#include "alhena/app/input_options.hpp"
#include "alhena/app/launch.hpp"

namespace alhena::app::detail {
namespace {

namespace fs = std::filesystem;

// Anything in a folder is taken for a graph, unless it is hidden or is the batch's own page, statistics or series.
bool may_be_graph(const std::string& path) {
  constexpr std::array kOwnStarts{"<!DOCTYPE html>", "{\n  \"policy\":", "period,id,",
                                  "period\tid\t",    "{\"period\":",     "[\n{\"period\":"};
  const std::string start = start_of_file(path);
  return !fs::path(path).filename().string().starts_with('.') && !has_table_property(path, "alhena.series") &&
         std::ranges::none_of(kOwnStarts, [&](const char* own) { return start.starts_with(own); });
}

// Toolkits lie beside this program, which when installed is reached by a link, as they are by links named alhena-NAME.
// The path is never searched: `cc` there is a compiler.
std::string find_toolkit(const std::string& name) {
  const bool is_path = name.find('/') != std::string::npos;
  const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
  constexpr std::string_view kPrefix = "alhena-";
  const fs::path program =
      is_path ? fs::path(name) : folder / name.substr(name.starts_with(kPrefix) ? kPrefix.size() : 0);
  std::error_code absent;
  if (fs::is_regular_file(program, absent) &&
      (fs::status(program).permissions() & fs::perms::owner_exec) != fs::perms::none) {
    return program;
  }
  throw UsageError(
      fmt::format("there is no toolkit {}. Name one that is built, such as pagerank, or give the path of your own",
                  is_path ? name : fmt::format("'{}' in {}", name, folder.string())));
}

// A path that no parser takes for an option.
std::string plain(const std::string& path) { return path.starts_with('-') ? "./" + path : path; }

}  // namespace

void BatchSettings::declare(Options& options, const std::string& first_word) {
  options.argument("NAME", name);
  options.inputs("GRAPH", inputs);
  options.files([](FileUses& files) { files.is_read_from_folder = may_be_graph; });
  options.heading("The batch");
  options.output("output", "DIR", folder,
                 "write DIR/STEM.tsv for each graph, or the ending that --to gives, unless it is there and up to date");
  options.choice("policy", policy, {{"plan", Policy::plan}, {"fifo", Policy::fifo}},
                 "plan by each device's speed, or give each graph in turn to the first free rank");
  options.value(
      "memory", "SIZE", [this](const std::string& given) { memory = parse_size(given); },
      "the host memory that a rank may use, such as 64G (an equal part of its node's)");
  options.output("stats", "FILE", stats, "write each graph's rank and times, and each rank's busy share, as JSON");
  options.output("report", "FILE.html", report,
                 "write a page with the leaders over time, the risers and fallers, and the timeline");
  options.output("series", "FILE", series,
                 "write one table of all graphs: period, id, kind, latest name, value and position");
  options.check([this, first_word] { check(first_word); });
  if (first_word.empty() || first_word.starts_with('-')) return;
  program = find_toolkit(first_word);
  worker = std::make_unique<Worker>(program);
  declare_toolkit(options);
}

void BatchSettings::declare_toolkit(Options& options) {
  Message listed;
  try {
    listed = worker->ask({"options"});
    for (const std::string& word : worker->ask({"results"})) results = word;
  } catch (const Error& error) {
    throw UsageError(fmt::format("{} cannot run in a batch, which takes toolkits of one graph and one result ({})",
                                 program, error.what()));
  }
  JobOptions unused;
  Options everyones;
  Options reading;
  unused.declare(everyones);
  declare_input_options(reading, unused.read);

  options.heading("The toolkit");
  for (std::size_t i = 0; i + 2 < listed.size(); i += 3) {
    const std::string& option = listed[i];
    const bool is_for_one_graph =
        option == "top" || option == "explain" || option == "shares" || option.starts_with("checkpoint");
    if (option.empty() || is_for_one_graph || options.declares(option)) continue;
    Handed::Role role = reading.declares(option)     ? Handed::Role::reading
                        : everyones.declares(option) ? Handed::Role::running
                                                     : Handed::Role::algorithm;
    // The format shapes a result, as the reading does. A toolkit may have another option of that name.
    if (option == "to") role = listed[i + 1] == "FORMAT" ? Handed::Role::reading : Handed::Role::algorithm;
    const auto hand = [this, role, option, placeholder = listed[i + 1]](const std::string& given) {
      if (given.empty() && !placeholder.empty()) throw UsageError("the value is empty");
      handed.push_back({role, option, given, placeholder.starts_with("FILE")});
    };
    options.value(option, listed[i + 1], hand, listed[i + 2]);
  }
}

void BatchSettings::check(const std::string& first_word) {
  if (name != first_word) throw UsageError("the toolkit's name comes first");
  if (folder.empty()) throw UsageError("--output is missing");
  if (folder == "-") throw UsageError("--output names a folder, so it cannot be standard output");
  std::ranges::sort(handed, {}, &Handed::name);
  Message all{"check", "graph"};
  Message everyones{"graph"};
  for (const Handed& option : handed) {
    all.push_back(option.word());
    if (option.role != Handed::Role::algorithm) everyones.push_back(option.word());
  }
  if (const Message problem = worker->ask(all); !problem.empty()) throw UsageError(problem.front());
  Options options;
  common.declare(options);
  options.parse(everyones);
  if (!series.empty() && !obstacle_to_series().empty()) throw UsageError("--series: " + obstacle_to_series());
}

std::string BatchSettings::obstacle_to_series() const {
  if (results == "groups") return fmt::format("{} finds groups, which have no positions to follow", name);
  if (results == "figures")
    return fmt::format("{} gives no value for each vertex, so there are no positions to follow", name);
  if (common.destination().format == alhena::detail::OutputFormat::tsv) return "";
  return "it is made from results in TSV, so leave out --to";
}

Message command_line(const std::string& graph, const std::string& output, const std::vector<Handed>& options) {
  Message words{plain(graph), "--output=" + output, "--quiet", "--top=0",
                fmt::format("--threads={}", granted_threads())};
  for (const Handed& option : options) words.push_back(option.word());
  return words;
}

}  // namespace alhena::app::detail
