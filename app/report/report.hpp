// The page that --report writes. A job tells it what happens, and it gathers only what it will show.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "alhena/app/report/diagnostics.hpp"
#include "alhena/app/report/grouping.hpp"

namespace alhena::app::detail {

// Whatever takes the graph is collective.
class Report {
 public:
  // `command` is the program's words, from its path on.
  explicit Report(std::vector<std::string> command) : command_(std::move(command)) {}

  void add_round(const Round& round, double seconds) { diagnostics_.add_round(round, seconds); }

  // Findings come first, and a fact goes among those of how the results were made.
  void add_finding(std::string line) { findings_.push_back(std::move(line)); }
  void add_fact(Provenance::Fact fact) { facts_.push_back(std::move(fact)); }
  void add_warning(std::string sentence) { warnings_.push_back(std::move(sentence)); }

  // It comes between the ranking and the map.
  void add_section(Section section) { sections_.push_back(std::move(section)); }

  // For a result that is no column: `subject` names the page, which then ranks no vertices.
  void add_answer(std::string subject, std::string html);

  // Ranks and maps the vertices by their edges.
  void add_degrees(const Graph<>& graph);

  // Keeps a copy of the values.
  void add_column(const Graph<>& graph, const Column& column, const Account& account);

  // Comes last. `card` is this rank's, if it used one. Throws JobError.
  void write(const std::string& path, const Graph<>& graph, const Timings& timings, const std::optional<Card>& card);

 private:
  void choose_colours(const Graph<>& graph);
  Section making(const Graph<>& graph, Width width) const;
  void show_results(Page& page, const Graph<>& graph, bool has_only_groups) const;
  void show_distributions(Page& page, const Graph<>& graph) const;

  std::vector<std::string> command_;
  std::vector<std::string> subjects_;  // what each column is of, for the title
  std::vector<std::string> findings_;
  std::vector<Provenance::Fact> facts_;
  std::vector<std::string> warnings_;
  std::vector<Section> answers_;
  std::vector<Section> sections_;
  std::vector<Scores> measures_;
  std::vector<Grouping> groupings_;
  Diagnostics diagnostics_;
};

}  // namespace alhena::app::detail
