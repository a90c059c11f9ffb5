#include "toolkits/parts/series/standings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "alhena/app/leaders.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/output/table_writer.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

// Of each kind in each period. A page takes a vertex below these for absent.
constexpr std::uint64_t kKeptForAPage = 100'000;

}  // namespace

std::span<const Standings::Entry> Standings::Period::of(std::size_t kind) const {
  return kind < kinds.size() ? kinds[kind] : std::span<const Entry>();
}

std::size_t Standings::number_of_kind(const std::string& name) {
  if (std::ranges::count(kind_names_, name) == 0) kind_names_.push_back(name);
  return std::ranges::find(kind_names_, name) - kind_names_.begin();
}

std::size_t Standings::note_party(const Sighting& sighting, std::string name) {
  const auto [entry, is_new] = party_of_serial_.emplace(sighting.serial, parties_.size());
  Party& party = is_new ? parties_.emplace_back() : parties_[entry->second];
  party = {std::move(name), sighting.id != 0 ? sighting.id : party.id};
  return entry->second;
}

void Standings::add(const core::VertexTable& vertices, std::span<const Sighting> sightings) {
  const IdRange held = vertices.labels.ids();
  const bool has_kinds = !vertices.kind_names.empty();
  for (std::size_t kind = 0; kind < (has_kinds ? vertices.kind_names.size() : 1); ++kind) {
    Leaders<double> leaders(keeps_all_ ? std::numeric_limits<std::uint64_t>::max() : kKeptForAPage);
    for (std::size_t i = 0; i < held.size(); ++i) {
      const double value = sightings[i].value;
      if ((has_kinds && vertices.kinds[i] != kind) || !std::isfinite(value)) continue;
      leaders.offer({are_distances_ ? -value : value, held.begin + i});
    }
    std::vector<VertexId> ids;
    for (const auto [merit, id] : leaders.gather(communicator_)) {
      if (communicator_.is_root()) ids.push_back(id);
    }
    std::vector<std::string> labels = fetch_labels(communicator_, vertices.labels, ids);
    const core::IdRoute route(communicator_, held, ids.size(), [&](std::size_t i) { return ids[i]; });
    const HostArray<Sighting> ranked = route.fetch([&](VertexId id) { return sightings[id - held.begin]; });

    const std::size_t number = number_of_kind(has_kinds ? vertices.kind_names[kind] : "");
    std::vector<std::vector<Entry>>& lists = periods_.back().kinds;
    lists.resize(kind_names_.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      lists[number].push_back({note_party(ranked[i], std::move(labels[i])), ranked[i].value});
    }
  }
}

void Standings::write(const std::string& path, Console& console) const {
  using core::Cell;
  using core::CellType;
  const Period* period = nullptr;
  std::size_t kind = 0;
  const auto party = [&](std::uint64_t row) -> const Party& { return parties_[period->of(kind)[row].party]; };
  const auto text = [](std::string_view given) { return given.empty() ? Cell() : Cell(given); };
  std::vector<core::OutputColumn> columns{
      {"period", CellType::text, [&](std::uint64_t) { return text(period->name); }},
      {"id", CellType::natural, [&](std::uint64_t row) { return party(row).id != 0 ? Cell(party(row).id) : Cell(); }},
      {"kind", CellType::text, [&](std::uint64_t) { return text(kind_names_[kind]); }},
      {"name", CellType::text, [&](std::uint64_t row) { return text(party(row).name); }},
      {"value", CellType::real, [&](std::uint64_t row) { return Cell(period->of(kind)[row].value); }},
      {"position", CellType::natural, [](std::uint64_t row) { return Cell(row + 1); }}};
  if (std::ranges::any_of(periods_, &Period::is_warming_up)) {
    columns.push_back(
        {"warming_up", CellType::natural, [&](std::uint64_t) { return Cell(std::uint64_t{period->is_warming_up}); }});
  }
  core::TableWriter writer(communicator_, destination_of(path, core::Contents::table), std::move(columns),
                           {.properties = {{"alhena.series", "true"}}});
  for (const Period& next : periods_) {
    period = &next;
    for (kind = 0; kind < kind_names_.size(); ++kind) writer.append({0, period->of(kind).size()});
  }
  for (const std::string& warning : writer.commit()) console.warn(warning);
}

void check_series_file(const std::string& path) { check_destination(destination_of(path, core::Contents::table)); }

}  // namespace alhena::app::detail
