// The command line of preprocess/github.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "alhena/app/options.hpp"
#include "preprocess/events/links.hpp"

namespace alhena::events {

enum class GraphKind { repos, developers, bipartite };

struct Settings {
  ReadSettings reading;
  DateOrder dates = DateOrder::unknown;
  std::string cache;
  std::string output;
  std::string stats;
  GraphKind graph = GraphKind::repos;
  std::string score = "work";
  std::string exclude;
  bool keep_bots = false;
  std::optional<Time> since;
  std::optional<Time> until;
  Period split = Period::whole;
  std::optional<std::uint64_t> max_degree;
  LinkSettings linking;

  void declare(app::Options& options);

  // Reads the files that the options name. Throws Error.
  Rules rules() const;

 private:
  void complete();
};

}  // namespace alhena::events
