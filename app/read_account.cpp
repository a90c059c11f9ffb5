#include "alhena/app/read_account.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/rows.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

std::string shown_column(const std::string& name) { return core::plain_count(name) ? name : core::shown(name); }

}  // namespace

std::string account_in_words(const core::Account& account) {
  constexpr std::size_t kMostShown = 8;
  std::string words;
  if (!account.source_column.empty()) {
    words = fmt::format(", sources from column {}, targets from column {}", shown_column(account.source_column),
                        shown_column(account.target_column));
  }
  const std::vector<std::string>& unused = account.unused_columns;
  std::vector<std::string> parts(std::min(unused.size(), kMostShown));
  std::transform(unused.begin(), unused.begin() + parts.size(), parts.begin(), shown_column);
  if (unused.size() > kMostShown) parts.push_back(fmt::format("and {} more", unused.size() - kMostShown));
  if (!parts.empty()) words += fmt::format("; column{} {} not used", unused.size() > 1 ? "s" : "", core::joined(parts));

  parts.clear();
  for (const auto& [reason, rows] : account.passed_over) parts.push_back(core::counted(rows, "row") + ' ' + reason);
  return parts.empty() ? words : words + "; passed over " + core::joined(parts);
}

void add_account(JsonWriter& json, const core::Account& account) {
  const auto add_column = [&](std::string_view key, const std::string& name) {
    json.add({name.empty() ? JsonWriter::Member{key, nullptr} : JsonWriter::Member{key, name}});
  };
  json.object("input", {}, [&] {
    add_column("source_column", account.source_column);
    add_column("target_column", account.target_column);
    add_column("weight_column", account.weight_column);
    json.array("unused_columns", [&] {
      for (const std::string& name : account.unused_columns) json.add({{.value = name}});
    });
    std::uint64_t total = 0;
    json.array("passed_over", [&] {
      for (const core::PassedRows& passed : account.passed_over) {
        json.object({}, {{"reason", passed.reason}, {"rows", passed.rows}});
        total += passed.rows;
      }
    });
    json.add({{"rows_passed_over", total}});
  });
}

}  // namespace alhena::app::detail
