#include "toolkits/parts/batch/periods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <unordered_map>

#include "alhena/app/report/scores.hpp"
#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "toolkits/parts/series/history.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

// The text that a result's field spells.
std::string unspelled(std::string_view field) {
  const bool is_quoted = field.size() > 1 && field.starts_with('"');
  if (is_quoted) field = field.substr(1, field.size() - 2);
  std::string text;
  for (std::size_t i = 0; i < field.size(); ++i) {
    const bool is_pair = i + 1 < field.size() && (field[i] == '\\' || (is_quoted && field[i] == '"'));
    const char letter = field[i += is_pair ? 1 : 0];
    text += !is_pair ? letter : letter == 't' ? '\t' : letter == 'n' ? '\n' : letter == 'r' ? '\r' : letter;
  }
  return text;
}

struct Result {
  core::VertexTable vertices{Labels()};
  std::vector<double> values;
  std::vector<std::uint64_t> ids;  // empty if the graph has none
};

Result read_result(const std::string& path) {
  const core::InputFile file(path);
  const std::string content = file.read_text(0, file.size());
  Result result;
  for (std::string_view rest = content; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (line.data() == content.data() && std::ranges::count(line, '\t') > 1) continue;  // several values have a header
    const std::size_t tab = line.find('\t');
    const std::string_view number = line.substr(tab + 1, line.find('\t', tab + 1) - tab - 1);
    const char* const end = number.data() + number.size();
    if (number.empty() || std::from_chars(number.data(), end, result.values.emplace_back()).ptr != end) {
      throw Error(fmt::format("{} has the value '{}', and a series needs numbers", path, number));
    }
    result.vertices.labels.append(unspelled(line.substr(0, tab)));
  }
  return result;
}

bool is_alhena_file(const std::string& path) { return core::looks_like_alhena(core::InputFile(path)); }

// Of a graph with GitHub's ids and one kind of vertex. One that records no facts shows it only by its labels.
std::string only_kind(const Provenance& provenance, const Labels& labels) {
  if (!provenance.facts.empty()) return github_kind(provenance);
  for (VertexId id = labels.ids().begin; id < labels.ids().end; ++id) {
    const std::string label = labels[id];
    if (label.find('/') != std::string::npos || label.starts_with("repo#")) return "repositories";
  }
  return "developers";
}

// Gives the result's vertices the kinds and ids that an Alhena file has for them. A result may leave some out.
void identify(const std::string& graph, Result& result) {
  if (!is_alhena_file(graph)) return;
  const core::AlhenaReader file(graph);
  const IdRange all{0, file.summary().vertices};
  const auto source = core::open_to_load(Communicator(), graph);
  const core::VertexTable table = source->vertex_table(all);
  const bool has_ids = file.has(core::section::kGitHubIds);
  if (!has_ids && table.kind_names.empty()) return;
  if (has_ids) file.require_items(core::section::kGitHubIds, all.size(), sizeof(std::uint64_t));
  HostArray<std::byte> buffer;
  const auto ids = file.read_items<std::uint64_t>(core::section::kGitHubIds, has_ids ? all : IdRange{}, buffer);

  std::unordered_map<std::string, VertexId> id_of;
  for (VertexId id = 0; id < all.end; ++id) id_of.emplace(table.labels[id], id);
  result.vertices.kind_names = table.kind_names;
  if (table.kind_names.empty()) result.vertices.kind_names = {only_kind(source->info().provenance, table.labels)};
  for (VertexId row = 0; row < result.values.size(); ++row) {
    const auto found = id_of.find(result.vertices.labels[row]);
    const bool is_found = found != id_of.end();
    result.vertices.kinds.push_back(is_found && !table.kinds.empty() ? table.kinds[found->second] : 0);
    if (has_ids) result.ids.push_back(is_found ? ids[found->second] : 0);
  }
}

}  // namespace

Standings read_standings(const std::vector<Task>& tasks, bool are_distances, bool ranks_zeros, bool keeps_all) {
  Standings standings(Communicator(), are_distances, keeps_all);
  std::map<std::vector<std::string>, History> histories;  // by the kinds, since a developer may have a repository's id
  std::unordered_map<std::string, std::uint64_t> serial_of_label;  // below those of any history
  for (const Task& task : tasks) {
    const auto number = static_cast<std::uint32_t>(standings.periods().size());
    standings.begin_period(stem_of(task.graph));
    if (task.state == Task::State::failed) continue;
    Result result = read_result(task.result);
    if (!ranks_zeros) std::ranges::replace(result.values, 0.0, HUGE_VAL);
    identify(task.graph, result);
    std::vector<Past> pasts;
    if (!result.ids.empty()) {
      History& history = histories.try_emplace(result.vertices.kind_names, Communicator()).first->second;
      pasts = history.recall(result.vertices, result.ids, number);
      for (Past& past : pasts) past.month = number;
      history.remember(pasts);
    }
    std::vector<Sighting> sightings;
    for (std::size_t i = 0; i < result.values.size(); ++i) {
      if (pasts.empty()) {
        const auto entry = serial_of_label.emplace(result.vertices.labels[i], serial_of_label.size()).first;
        sightings.push_back({entry->second, 0, result.values[i]});
      } else {
        sightings.push_back({pasts[i].serial, result.ids[i], result.values[i]});
      }
    }
    standings.add(result.vertices, sightings);
  }
  return standings;
}

Provenance provenance_of(const Task& task) {
  if (task.state == Task::State::failed || !is_alhena_file(task.graph)) return {};
  return core::open_to_load(Communicator(), task.graph)->info().provenance;
}

}  // namespace alhena::app::detail
