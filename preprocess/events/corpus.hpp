// Stage 1: finds the logs, shares them among ranks and threads, and digests each.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "alhena/app/console.hpp"
#include "preprocess/events/rules.hpp"
#include "preprocess/events/shards.hpp"
#include "preprocess/events/store.hpp"

namespace alhena::events {

struct LogReport {
  std::string path;
  std::uint64_t bytes = 0;
  std::string failure;  // why the file was passed over, if it was
  bool was_cached = false;
  Survey survey;

  auto fields() { return std::tie(path, bytes, failure, was_cached, survey); }
};

struct Corpus {
  std::vector<LogReport> logs;  // of all ranks, in order of path
  std::vector<Digest> digests;  // of this rank's logs

  // Of all the logs together, in order of type and action.
  std::vector<KindCount> kinds() const;
};

struct ReadSettings {
  std::vector<std::string> inputs;   // files and folders
  std::vector<std::string> outputs;  // which a folder's search passes over
  bool strict = false;
  bool skip_bad_files = false;
};

// Whether a folder's search would take this file, and it is not a graph or the counts from an earlier run.
bool may_be_log(const std::string& path);

// Collective. Throws JobError for a bad file or damage, as the settings say, and where a log lacks what the rules need.
Corpus read_corpus(const Shards& shards, const ReadSettings& settings, const Rules& rules, Store& store,
                   app::Console& console);

}  // namespace alhena::events
