// The command line of preprocess/github.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alhena/app/file_uses.hpp"
#include "alhena/app/options.hpp"
#include "alhena/core/io/output/destination.hpp"
#include "preprocess/events/links.hpp"

namespace alhena::events {

enum class GraphKind { repos, developers, bipartite };

struct Settings {
  ReadSettings reading;
  DateOrder dates = DateOrder::unknown;
  std::string cache;
  app::detail::FileUses files;
  std::string output;  // empty if there is only something to explain
  std::optional<detail::OutputFormat> format;
  std::string stats;
  std::vector<std::string> explain;  // no name, one or two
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

  // Where the graph goes. The period counts only with --split.
  detail::Destination destination(const std::string& period) const;

  // Reads the files that the options name. Throws Error.
  Rules rules() const;

 private:
  void complete();
};

}  // namespace alhena::events
