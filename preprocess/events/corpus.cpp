#include "preprocess/events/corpus.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <functional>
#include <map>
#include <system_error>

#include "alhena/app/file_uses.hpp"
#include "alhena/core/io/arrow/parts.hpp"

namespace alhena::events {
namespace {

namespace fs = std::filesystem;

// Hidden files are left out: macOS puts one beside each file that it copies.
bool is_log(const fs::path& path) {
  fs::path name = absl::AsciiStrToLower(path.filename().string());
  const auto has_extension = [&](std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, name.extension().string()) > 0;
  };
  if (has_extension({".gz", ".xz", ".zst", ".zstd", ".bz2"})) name = name.stem();
  return !name.string().starts_with('.') &&
         (has_extension({".json", ".jsonl", ".ndjson", ".csv", ".tsv"}) || detail::is_table_name(name));
}

std::vector<LogReport> find_logs(const ReadSettings& settings) {
  std::vector<LogReport> logs;
  std::error_code unknown;
  const auto is_output = [&](const fs::path& path) {
    return std::ranges::any_of(settings.outputs, [&](const auto& output) {
      const bool is_within = fs::equivalent(path.parent_path(), output, unknown);  // as with --split
      return fs::equivalent(path, output, unknown) || (is_within && !may_be_log(path));
    });
  };
  const auto add = [&](const fs::path& path) {
    const bool is_regular = fs::is_regular_file(path, unknown);
    if (!fs::exists(path, unknown) && !settings.skip_bad_files) {
      throw Error(fmt::format("cannot read {}: there is no such file or folder. Check the path", path.string()));
    }
    logs.push_back({path, is_regular ? fs::file_size(path, unknown) : 0});
  };
  for (const std::string& input : settings.inputs) {
    if (!fs::is_directory(input, unknown)) {
      add(input);
      continue;
    }
    const std::size_t before = logs.size();
    for (const auto& entry : fs::recursive_directory_iterator(input, fs::directory_options::follow_directory_symlink)) {
      if (is_log(entry) && !entry.is_directory(unknown) && !is_output(entry)) add(entry);
    }
    if (logs.size() == before)
      throw Error(fmt::format(
          "{} holds no .json, .jsonl, .csv or .parquet file, compressed or not. Unpack any tar or zip archive first",
          input));
  }
  return logs;
}

// Largest first, each to the rank that has least so far. Threads then take them in that order too.
std::vector<LogReport> share_of(std::vector<LogReport> logs, const Communicator& communicator) {
  std::ranges::stable_sort(logs, std::greater{}, &LogReport::bytes);
  std::vector<std::uint64_t> loads(communicator.size());
  std::vector<LogReport> mine;
  for (LogReport& log : logs) {
    const auto least = std::ranges::min_element(loads);
    *least += log.bytes + 1;
    if (least - loads.begin() == communicator.rank()) mine.push_back(std::move(log));
  }
  return mine;
}

void require_fields(const LogReport& log, const Rules& rules) {
  const Survey& survey = log.survey;
  const auto lacks = [&](std::string KindCount::*field) {
    return std::ranges::all_of(survey.kinds, [&](const KindCount& kind) { return (kind.*field).empty(); });
  };
  const auto needs_action = [&](const KindCount& kind) { return rules.score.needs_action(kind.type); };
  if (survey.records == 0) return;
  if (rules.needs_times() && survey.hours.empty()) {
    throw Error(
        fmt::format("{} has no times, which --since, --until and --split need. Export created_at too", log.path));
  }
  if (rules.score.needs_type() && lacks(&KindCount::type)) {
    throw Error(fmt::format("{} has no event type, which --score {} needs. Export type too, or use --score events",
                            log.path, rules.score.name()));
  }
  if (lacks(&KindCount::action) && std::ranges::any_of(survey.kinds, needs_action)) {
    throw Error(
        fmt::format("{} has no action, which --score {} needs. Export action or payload too, or use --score work",
                    log.path, rules.score.name()));
  }
}

void require_no_damage(const LogReport& log) {
  const Survey& survey = log.survey;
  if (survey.damaged == 0 && survey.stream_damage.empty()) return;
  throw Error(
      fmt::format("{}: {}. Without --strict, damage is skipped and counted", log.path,
                  survey.stream_damage.empty() ? "a damaged record at " + survey.first_damage : survey.stream_damage));
}

Digest read_one(LogReport& log, const ReadSettings& settings, const Rules& rules, Store& store) try {
  std::optional<Digest> cached = store.find(log.path);
  log.was_cached = cached.has_value();
  Digest digest = cached ? std::move(*cached) : store.add(log.path);
  log.survey = digest.survey;
  require_fields(log, rules);
  if (settings.strict) require_no_damage(log);
  return digest;
} catch (const BadFile& error) {
  if (!settings.skip_bad_files) {
    throw Error(fmt::format("{}: {}. To go on without such files, use --skip-bad-files", log.path, error.what()));
  }
  log.failure = error.what();
  return {};
}

}  // namespace

bool may_be_log(const std::string& path) {
  const std::string start = app::detail::start_of_file(path);
  const bool is_graph = start.starts_with("source,target") || start.starts_with("# Undirected") ||
                        start.starts_with("\211ALHENA") || app::detail::has_table_property(path, "alhena.directed");
  return is_log(path) && !is_graph && start.find("\n  \"outside_window\": ") == std::string::npos;
}

std::vector<KindCount> Corpus::kinds() const {
  std::map<std::pair<std::string, std::string>, std::uint64_t> counts;
  for (const LogReport& log : logs) {
    for (const KindCount& kind : log.survey.kinds) counts[{kind.type, kind.action}] += kind.events;
  }
  std::vector<KindCount> all;
  all.reserve(counts.size());
  for (const auto& [kind, events] : counts) all.push_back({kind.first, kind.second, events});
  return all;
}

Corpus read_corpus(const Shards& shards, const ReadSettings& settings, const Rules& rules, Store& store,
                   app::Console& console) {
  const Communicator& communicator = shards.communicator();
  std::vector<LogReport> found;
  communicator.agree([&] {
    if (communicator.is_root()) found = find_logs(settings);
  });
  std::vector<LogReport> mine = share_of(shards.gather(found), communicator);

  Corpus corpus{{}, std::vector<Digest>(mine.size())};
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> failed = false;
  communicator.agree([&] {
    detail::parallel_tasks(mine.size(), [&](std::size_t i) {
      if (failed) return;
      try {
        corpus.digests[i] = read_one(mine[i], settings, rules, store);
      } catch (...) {
        failed = true;
        throw;
      }
      const double fraction = static_cast<double>(++done) / static_cast<double>(mine.size());
      if (detail::thread_number() == 0) console.progress("reading logs", fraction);
    });
  });
  corpus.logs = shards.gather(mine);
  std::ranges::sort(corpus.logs, {}, &LogReport::path);
  return corpus;
}

}  // namespace alhena::events
