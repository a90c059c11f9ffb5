#include "toolkits/parts/batch/tasks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "alhena/app/file_uses.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {
namespace {

namespace fs = std::filesystem;

// One spelling for each file, whether or not it exists.
std::string place_of(const fs::path& path) {
  std::error_code unreachable;
  const fs::path place = fs::weakly_canonical(fs::absolute(path), unreachable);
  return unreachable ? path : place;
}

// The files that the command line names, but for the graphs.
std::vector<std::string> option_files(const BatchSettings& settings) {
  std::vector<std::string> files;
  for (const Handed& option : settings.handed) {
    if (option.is_file) files.push_back(option.value);
  }
  return files;
}

std::vector<std::string> summary_files(const BatchSettings& settings) {
  std::vector<std::string> files{settings.stats, settings.report, settings.series};
  std::erase_if(files, [](const std::string& path) { return path.empty() || alhena::detail::is_stream(path); });
  return files;
}

// Leaves out what is hidden, what convert writes beside a graph, and the batch's other files.
std::vector<std::string> search(const std::string& folder, const BatchSettings& settings, const Ledger& ledger) try {
  const std::string output = place_of(settings.folder);
  std::set<std::string> others{output};
  for (const auto& files : {option_files(settings), summary_files(settings)}) {
    for (const std::string& file : files) others.insert(place_of(file));
  }
  std::vector<std::string> found;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    const fs::path& path = entry->path();
    const fs::path place = place_of(path);
    if (path.filename().string().starts_with('.') || others.contains(place)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() && path.extension() != ".labels" && path.extension() != ".vertices" &&
               !(place.parent_path() == output && ledger.lists(place))) {
      found.push_back(path);
    }
  }
  if (found.empty()) throw Error(fmt::format("the folder {} holds no graphs", folder));
  std::ranges::sort(found);
  return found;
} catch (const fs::filesystem_error& error) {
  throw Error(fmt::format("cannot search {}: {}", folder, error.code().message()));
}

void refuse_clashes(const std::vector<Task>& tasks, const BatchSettings& settings) {
  FileUses files{option_files(settings),
                 {{"--stats", settings.stats}, {"--report", settings.report}, {"--series", settings.series}}};
  for (const Task& task : tasks) {
    files.inputs.push_back(task.graph);
    files.outputs.push_back({"the result of " + task.graph, task.result});
  }
  files.refuse_clashes();
}

}  // namespace

std::string stem_of(const std::string& path) {
  fs::path name = fs::path(path).filename();
  const fs::path last = name.extension();
  if (last == ".gz" || last == ".xz" || last == ".zst" || last == ".bz2") name = name.stem();
  return name.stem();
}

std::vector<Task> list_tasks(const BatchSettings& settings, Ledger& ledger) {
  std::vector<Task> tasks;
  std::map<std::string, std::string> makers;
  const std::string_view ending = format_name(settings.common.destination().format, alhena::detail::Contents::results);
  for (const std::string& input : settings.inputs) {
    std::error_code absent;
    for (const std::string& graph :
         fs::is_directory(input, absent) ? search(input, settings, ledger) : std::vector{input}) {
      const std::string result = fs::path(settings.folder) / fmt::format("{}.{}", stem_of(graph), ending);
      const auto [maker, is_new] = makers.emplace(result, graph);
      if (is_new) {
        tasks.push_back({.graph = graph, .result = result});
      } else if (place_of(maker->second) != place_of(graph)) {
        throw Error(fmt::format("{} and {} would both be written to {}. Rename one, or run them into different folders",
                                maker->second, graph, result));
      }
    }
  }
  refuse_clashes(tasks, settings);
  for (Task& task : tasks) {
    try {
      if (ledger.is_current(task.graph, task.result)) {
        task.state = Task::State::skipped;
      } else {
        task.size = estimate_size(task.graph, settings.common.read);
      }
    } catch (const Error& error) {
      task.state = Task::State::failed;
      task.error = error.what();
    }
  }
  return tasks;
}

}  // namespace alhena::app::detail
