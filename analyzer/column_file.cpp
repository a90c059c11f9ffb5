#include "alhena/analyzer/column_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::detail {
namespace {

template <class T>
void append_number(T value, std::string& out) {
  if constexpr (std::is_integral_v<T>) {
    std::array<char, 24> text{};
    out.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr);
  } else {
    out += fmt::format("{}", value);
  }
}

// Fetches only the labels that other ranks hold, once each: a string for every vertex would outweigh a sparse graph.
ValueText text_of_groups(const Graph<>& graph, std::span<const VertexId> groups) {
  const IdRange owned = graph.owned();
  std::vector<VertexId> remote;
  for (const VertexId group : groups) {
    if (!owned.contains(group) && (remote.empty() || remote.back() != group)) remote.push_back(group);
  }
  std::ranges::sort(remote);
  remote.erase(std::unique(remote.begin(), remote.end()), remote.end());
  std::vector<std::string> fetched = fetch_labels(graph.communicator(), graph.labels(), remote);
  return [&labels = graph.labels(), owned, groups, remote = std::move(remote), fetched = std::move(fetched)](
             VertexId id, std::string& out) {
    const VertexId group = groups[id - owned.begin];
    out += owned.contains(group) ? labels[group] : fetched[std::ranges::lower_bound(remote, group) - remote.begin()];
  };
}

ValueText text_of(const Graph<>& graph, const Column& column) {
  const ColumnInfo& info = column.info();
  const VertexId first = graph.owned().begin;
  if (info.role == ColumnRole::group) return text_of_groups(graph, column.as<VertexId>());
  if (info.role == ColumnRole::category) {
    return [&info, first, places = column.as<std::uint8_t>()](VertexId id, std::string& out) {
      out += info.categories.at(places[id - first]);
    };
  }
  if (info.role == ColumnRole::identifier) {
    return [first, numbers = column.as<std::uint64_t>()](VertexId id, std::string& out) {
      if (numbers[id - first] != 0) append_number(numbers[id - first], out);
    };
  }
  const auto text_of_numbers = [first]<class T>(std::span<const T> values) -> ValueText {
    return [first, values](VertexId id, std::string& out) {
      if (values[id - first] < Min::identity<T>()) return append_number(values[id - first], out);
      out += "inf";
    };
  };
  return std::visit(text_of_numbers, column.values());
}

}  // namespace

void write_columns(const Graph<>& graph, std::span<const Column> columns, const std::string& path, Header header) {
  std::vector<TextColumn> texts;
  for (const Column& column : columns) texts.push_back({column.info().name, text_of(graph, column)});
  write_rows(graph.communicator(), path, graph.labels(), texts, header);
}

}  // namespace alhena::detail
