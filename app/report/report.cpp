#include "alhena/app/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "alhena/analyzer/communities.hpp"
#include "alhena/app/console.hpp"
#include "alhena/app/report/distribution.hpp"
#include "alhena/app/report/vertex_data.hpp"
#include "alhena/core/graph/simple_graph.hpp"

namespace alhena::app::detail {
namespace {

// Finding communities takes many times as long as PageRank, which a larger job should not pay unasked.
constexpr EdgeCount kMostEdgesToColour = 20'000'000;

// More than this many get a section, and not a line under the title.
constexpr std::size_t kMostFindingsInALine = 8;

constexpr std::string_view kLeiden = "leiden";

std::string file_name(const std::string& path) { return std::filesystem::path(path).filename(); }

// "a, b and c", or "a, b and 5 more"
std::string listed(std::vector<std::string> names) {
  if (names.size() < 2) return names.empty() ? "results" : names.front();
  const std::string last = names.size() > 3 ? std::to_string(names.size() - 2) + " more" : names.back();
  names.resize(std::min<std::size_t>(names.size() - 1, 2));
  return alhena::detail::joined(names) + " and " + last;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

// Where the script puts a part that it makes from the vertices' data.
std::string place_for(std::string_view part, std::size_t number = 0) {
  return fmt::format(R"(<div data-{}="{}"></div>)", part, number);
}

std::vector<KeyFigure> key_figures(const Graph<>& graph, const std::vector<Grouping>& groupings) {
  const std::vector<std::uint64_t> counts = kind_counts(graph);
  std::vector<KeyFigure> figures;
  for (const std::string& kind : kinds_of(graph)) figures.push_back({with_commas(counts[figures.size()]), kind});
  const HostArray<double> edges = edge_counts(graph).values.values;
  const auto unlinked = graph.communicator().sum<std::uint64_t>(std::count(edges.begin(), edges.end(), 0));
  if (unlinked > 0) figures.push_back({with_commas(unlinked), "unlinked"});
  figures.push_back({with_commas(graph.edges()), "edges"});
  for (const Grouping& grouping : groupings) {
    const auto alone = graph.communicator().sum<std::uint64_t>(std::ranges::count(grouping.sizes.values, 1U));
    figures.push_back({with_commas(grouping.count - alone), grouping.info.plural + (alone > 0 ? " of 2 or more" : "")});
  }
  return figures;
}

void show_distribution(Page& page, const Graph<>& graph, const Scores& scores) {
  const std::vector<std::string> kinds = kinds_of(graph);
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const auto value_of = [&](VertexId id) {
      return kind_of(graph, id) == kind ? std::optional(scores.values[id]) : std::nullopt;
    };
    for (const Section& section : distribution(graph, {kinds[kind], scores.name, value_of, scores.are_distances}))
      page.section(section);
  }
}

}  // namespace

void Report::add_column(const Graph<>& graph, const Column& column, const Account& account) {
  ColumnInfo info = column.info();
  const bool is_group = info.role == ColumnRole::group;
  info.noun = proper_name(info.noun);
  if (std::ranges::count(subjects_, is_group ? info.plural : info.noun) > 0 && !info.name.empty()) {
    info.noun += " by " + info.name;
    info.plural += " by " + info.name;
  }
  subjects_.push_back(is_group ? info.plural : info.noun);
  std::string definition = account.definition;
  std::ranges::replace(definition, '\n', ' ');
  const bool is_told = std::ranges::count(facts_, definition, &Provenance::Fact::value) > 0;
  if (!definition.empty() && !is_told) add_fact({subjects_.back(), definition});
  if (is_group) {
    groupings_.emplace(info.name == kLeiden ? groupings_.begin() : groupings_.end(), graph, info,
                       column.as<VertexId>());
  } else {
    measures_.push_back(scores_of(graph, column.described(info), account));
  }
}

void Report::add_answer(std::string subject, std::string html) {
  answers_.push_back({capitalised(subject), "", std::move(html), Width::wide});
  subjects_.push_back(std::move(subject));
}

void Report::add_degrees(const Graph<>& graph) {
  subjects_.emplace_back("counts and degrees");
  measures_.push_back(edge_counts(graph));
}

// The first grouping colours the map: Leiden's, unless groups are all that was asked for.
void Report::choose_colours(const Graph<>& graph) {
  if (measures_.empty() || graph.edges() == 0 || (!groupings_.empty() && groupings_[0].info.name == kLeiden)) return;
  const bool has_others = std::ranges::count(subjects_, "communities") > 0;
  const std::string suffix = has_others ? " by leiden" : "";
  const ColumnInfo info{std::string(kLeiden), ColumnRole::group, "community" + suffix, "communities" + suffix};
  if (graph.edges() > kMostEdgesToColour) {
    return add_fact(
        {info.plural,
         fmt::format("Not sought in a graph of over {} edges. For them, run analyze with leiden among its measures.",
                     with_commas(kMostEdgesToColour))});
  }
  const bool has_lengths = measures_[0].are_distances && !graph.provenance().weights_are_strengths;
  const bool drops_weights = graph.has_edge_data() && (has_lengths || graph.weights().least < 0);
  try {
    const auto [groups, modularity] =
        alhena::detail::find_communities(drops_weights ? simple_undirected(graph) : graph);
    groupings_.emplace(groupings_.begin(), graph, info, std::span<const VertexId>(groups.values));
    add_fact({info.plural, fmt::format("Found by the Leiden method, {} weights. Their modularity is {:.3f}.",
                                       graph.has_edge_data() && !drops_weights ? "with" : "without", modularity)});
  } catch (const JobError& error) {
    add_fact({info.plural, fmt::format("Not found: {}.", error.what())});
  }
}

Section Report::making(const Graph<>& graph, Width width) const {
  const auto& info = shard_of(graph).info;
  std::vector<Provenance::Fact> facts = graph.provenance().facts;
  facts.push_back(
      {"file", fmt::format("{}: {}, {}", file_name(info.name), graph.is_directed() ? "directed" : "undirected",
                           graph.has_edge_data() ? "weights from " + info.weight_origin : "no weights")});
  facts.insert(facts.end(), facts_.begin(), facts_.end());
  return {"How it was made", "", fact_list(facts, command_), width};
}

// What was asked for comes before the map, as do the counts at each distance, and the other tables after it.
void Report::show_results(Page& page, const Graph<>& graph, bool has_only_groups) const {
  const Scores& lead = measures_.front();
  const std::vector<std::string> kinds = kinds_of(graph);
  std::vector<Section> first;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    first.push_back({fmt::format("{} {} by {}", lead.are_distances ? "Nearest" : "Top", kinds[kind], lead.name), "",
                     place_for("ranking", kind),
                     measures_.size() == 1 && kinds.size() > 1 ? Width::half : Width::whole});
  }
  std::vector<Section> last;
  for (std::size_t i = 0; i < groupings_.size(); ++i) {
    last.push_back({capitalised(groupings_[i].info.plural), "", place_for("grouping", i), Width::whole});
  }
  if (has_only_groups) std::swap(first, last);
  const bool shares_a_row = first.size() == 1 && measures_.size() == 1 && groupings_.size() <= 1;
  if (shares_a_row) first.front().width = Width::wide;

  for (const Section& section : first) page.section(section);
  page.section(making(graph, shares_a_row ? Width::narrow : Width::whole));
  for (const Section& section : sections_) page.section(section);
  if (lead.are_distances) show_distribution(page, graph, lead);
  page.section({"Map", "", place_for("map"), Width::whole});
  for (const Section& section : last) page.section(section);
}

void Report::show_distributions(Page& page, const Graph<>& graph) const {
  for (std::size_t i = 0; i < measures_.size(); ++i) {
    if (i > 0 || !measures_[i].are_distances) show_distribution(page, graph, measures_[i]);
  }
  for (const Grouping& grouping : groupings_) {
    const auto size_of = [&](VertexId id) {
      return grouping.sizes[id] > 0 ? std::optional<double>(grouping.sizes[id]) : std::nullopt;
    };
    for (const Section& section : distribution(graph, {grouping.info.plural, "size", size_of})) page.section(section);
  }
}

void Report::write(const std::string& path, const Graph<>& graph, const Timings& timings,
                   const std::optional<Card>& card) {
  choose_colours(graph);
  const bool has_only_groups = measures_.empty() && !groupings_.empty();
  if (has_only_groups) measures_.push_back(edge_counts(graph));
  std::optional<VertexData> data;
  if (!measures_.empty()) data.emplace(graph, measures_, groupings_);

  const bool has_many_findings = findings_.size() > kMostFindingsInALine;
  Page page(fmt::format("{} in {}", capitalised(listed(subjects_)), file_name(shard_of(graph).info.name)),
            has_many_findings ? std::vector<std::string>() : findings_, key_figures(graph, groupings_));
  for (const std::string& warning : graph.warnings()) page.warning("Warning: " + warning);
  for (const std::string& warning : warnings_) page.warning("Warning: " + warning);
  if (has_many_findings) page.section({"Findings", "", line_list(findings_), Width::whole});
  for (const Section& section : answers_) page.section(section);
  if (data) {
    show_results(page, graph, has_only_groups);
  } else {
    page.section(making(graph, Width::narrow));
  }
  show_distributions(page, graph);
  diagnostics_.show(page, graph.communicator(), timings, card);
  graph.communicator().agree([&] {
    if (graph.communicator().is_root()) page.write(path, data ? data->json(page.room()) : "null");
  });
}

}  // namespace alhena::app::detail
