// The page that --report writes. A job tells it what happens, and it gathers only what it will show.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "alhena/app/leaders.hpp"
#include "alhena/app/report/page.hpp"
#include "alhena/app/stats.hpp"
#include "alhena/core/engine/loop.hpp"

namespace alhena::app::detail {

// Whatever takes the graph is collective.
class Report {
 public:
  // Rows in a table, unless --top asks for more.
  static constexpr std::uint64_t kLeastRows = 1000;

  struct Section {
    std::string title;
    std::string caption;
    std::string html;
    Width width = Width::half;
  };

  // `command` is the program's words, from its path on.
  explicit Report(std::vector<std::string> command) : command_(std::move(command)) {}

  // `seconds` have passed since the computation began. Only the last loop is shown.
  void add_round(const Round& round, double seconds);

  void note(const std::string& sentence) { notes_ += sentence + ". "; }
  void add_section(Section section) { sections_.push_back(std::move(section)); }

  // There is a ranking for each kind of vertex. `value_of` takes this rank's ids, and gives infinity for no value.
  void add_values(const Graph<>& graph, const std::vector<Ranking>& rankings,
                  const std::function<double(VertexId)>& value_of);
  void add_groups(const Graph<>& graph, const Ranking& ranking, const VertexValues<VertexId>& groups,
                  const VertexValues<std::uint32_t>& sizes);

  // `card` is this rank's, if it used one. Throws JobError.
  void write(const std::string& path, const Graph<>& graph, const Timings& timings,
             const std::optional<Card>& card) const;

 private:
  struct TimedRound {
    Round round;
    double seconds = 0;
  };

  void show_rounds(Page& page) const;

  std::vector<std::string> command_;
  std::string notes_;
  std::vector<Section> sections_;
  std::vector<TimedRound> rounds_;  // every stride_-th, and the latest
  std::uint64_t stride_ = 1;
  double last_round_ended_ = 0;
};

}  // namespace alhena::app::detail
