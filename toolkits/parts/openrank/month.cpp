#include "toolkits/parts/openrank/month.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "alhena/app/console.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/comm/running_sum.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/numbering/id_route.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;
namespace section = core::section;

// X-lab takes a developer with more for a machine.
constexpr std::uint32_t kMostRepositories = 300;

constexpr std::uint64_t kYear10000 = 253'402'300'800;

std::uint32_t month_of(std::uint64_t unix_time) {
  using namespace std::chrono;
  const year_month_day date(floor<days>(sys_seconds(seconds(unix_time))));
  return static_cast<std::uint32_t>((date.year() / date.month() - 1970y / January).count());
}

template <class T>
std::vector<T> read_section(const core::AlhenaReader& reader, std::string_view name, IdRange items) {
  HostArray<std::byte> buffer;
  const std::span<const T> read = reader.read_items<T>(name, items, buffer);
  return {read.begin(), read.end()};
}

MonthFile survey_month(const std::string& path, std::uint32_t place) {
  const auto refuse = [&](std::string_view fault) {
    throw Error(fmt::format(
        "{} {}. Make the months with preprocess/github --graph bipartite --score openrank --split month", path, fault));
  };
  if (std::filesystem::is_directory(path)) {
    throw Error(
        fmt::format("{} is a folder. Name its months: {}", path, (std::filesystem::path(path) / "*.dat").string()));
  }
  if (!core::looks_like_alhena(core::InputFile(path))) refuse("is not in Alhena's format");
  const core::AlhenaReader reader(path);
  if (!reader.has(section::kKindNames)) refuse("is not a bipartite graph");
  if (!reader.has(section::kGitHubPeriod)) refuse("does not say what period it covers");
  reader.require_items(section::kGitHubPeriod, 2, sizeof(std::uint64_t));
  reader.require_items(section::kGitHubIds, reader.summary().vertices, sizeof(std::uint64_t));
  if (!reader.has(section::kGitHubDiscussion)) refuse("does not say which ties include discussion");

  const auto period = read_section<std::uint64_t>(reader, section::kGitHubPeriod, {0, 2});
  if (period[0] > period[1] || period[1] >= kYear10000) reader.damaged("its period is impossible");
  const auto strength =
      read_section<char>(reader, section::kGitHubStrength, {0, reader.size(section::kGitHubStrength)});
  const bool is_dated = period[1] > 0;
  MonthFile file{path, is_dated ? month_of(period[0]) : place, is_dated,
                 std::string_view(strength.data(), strength.size()) == "square root"};
  if (is_dated && month_of(period[1]) != file.month) {
    refuse(fmt::format("covers {} to {}, which is more than a month", file.name_of(file.month),
                       file.name_of(month_of(period[1]))));
  }
  return file;
}

void check_order(const MonthFile& before, const MonthFile& after) {
  if (before.is_dated != after.is_dated) {
    throw Error(
        fmt::format("the events of {} have no times, so it has no place among months that do. Export them with "
                    "created_at",
                    before.is_dated ? after.path : before.path));
  }
  if (after.month == before.month) {
    throw Error(fmt::format("{} and {} are both of {}. Give each month once, as --split month makes them", before.path,
                            after.path, after.name_of(after.month)));
  }
  if (after.month < before.month) {
    throw Error(fmt::format("{} ({}) comes after {} ({}). Give the months in time order", after.path,
                            after.name_of(after.month), before.path, before.name_of(before.month)));
  }
}

struct Ties {
  std::vector<core::StoredEdge> ends;
  std::vector<Weight> points;

  void add(core::StoredEdge tie, Weight weight) {
    ends.push_back(tie);
    points.push_back(weight);
  }

  // To the holders of both ends of each tie, in turn.
  core::IdRoute route(const Communicator& communicator, IdRange held) const {
    return {communicator, held, 2 * ends.size(),
            [&](std::size_t i) { return i % 2 == 0 ? ends[i / 2].source : ends[i / 2].target; }};
  }
};

std::vector<std::uint32_t> degrees(const core::IdRoute& route, IdRange held) {
  std::vector<std::uint32_t> counts(held.size());
  for (const VertexId id : route.asked().items) ++counts[id - held.begin];
  return counts;
}

Ties discussed_ties(const Communicator& communicator, const MonthFile& file, core::EdgeSource& source) {
  Ties ties;
  communicator.agree([&] {
    const std::vector<core::ExtraSection>& extras = source.info().extras;
    const auto column = std::ranges::find(extras, section::kGitHubDiscussion, &core::ExtraSection::name);
    const std::string discussed = column != extras.end() && column->per == core::Per::edge ? column->bytes() : "";
    if (discussed.size() != source.share()) {
      throw Error(fmt::format("{} is damaged: '{}' lacks a byte for each edge", file.path, section::kGitHubDiscussion),
                  ErrorKind::damaged);
    }
    core::for_each_batch(source, [&](EdgeCount first, const core::EdgeBatch& batch) {
      for (std::size_t i = 0; i < batch.edges.size(); ++i) {
        const Weight weight = core::weight_of(source.info().data, batch.data, i);
        if (discussed[first + i] != 0) ties.add(batch.edges[i], file.has_square_roots ? weight * weight : weight);
      }
    });
  });
  return ties;
}

// Returns how many developers it dropped.
std::uint64_t drop_machines(const Communicator& communicator, const MonthFile& file, const core::VertexTable& table,
                            Ties& ties) {
  struct End {
    std::uint8_t kind;
    bool is_machine;
  };
  const IdRange held = table.labels.ids();
  const core::IdRoute route = ties.route(communicator, held);
  const std::vector<std::uint32_t> degree = degrees(route, held);
  const auto end_at = [&](VertexId id) {
    const std::uint8_t kind = table.kinds[id - held.begin];
    return End{kind, kind == kDeveloper && degree[id - held.begin] > kMostRepositories};
  };
  const HostArray<End> ends = route.fetch(end_at);
  Ties kept;
  communicator.agree([&] {
    for (std::size_t i = 0; i < ties.ends.size(); ++i) {
      if (ends[2 * i].kind + ends[2 * i + 1].kind != kDeveloper + kRepository) {
        throw Error(fmt::format("{} is not bipartite: an edge does not join a developer to a repository", file.path));
      }
      if (!ends[2 * i].is_machine && !ends[2 * i + 1].is_machine) kept.add(ties.ends[i], ties.points[i]);
    }
  });
  ties = std::move(kept);
  std::uint64_t machines = 0;
  for (VertexId id = held.begin; id < held.end; ++id) machines += end_at(id).is_machine ? 1 : 0;
  return communicator.sum(machines);
}

// Numbers the ends of the ties afresh, in their old order.
Month keep_linked(const Communicator& communicator, const core::SourceInfo& info, const core::VertexTable& table,
                  const Ties& ties) {
  const IdRange held = table.labels.ids();
  std::vector<std::uint64_t> github_ids;
  communicator.agree(
      [&] { github_ids = read_section<std::uint64_t>(core::AlhenaReader(info.name), section::kGitHubIds, held); });
  const core::IdRoute route = ties.route(communicator, held);
  const std::vector<std::uint32_t> degree = degrees(route, held);
  const VertexId first = core::running_sum(communicator, held.size() - std::ranges::count(degree, 0U)).before;
  Month month{.vertices = {Labels(first), table.kind_names}};
  std::vector<std::uint32_t> new_ids(held.size());
  for (std::size_t i = 0; i < held.size(); ++i) {
    if (degree[i] == 0) continue;
    new_ids[i] = static_cast<std::uint32_t>(month.vertices.labels.ids().end);
    month.vertices.labels.append(table.labels[held.begin + i]);
    month.vertices.kinds.push_back(table.kinds[i]);
    month.github_ids.push_back(github_ids[i]);
  }
  const HostArray<std::uint32_t> ends = route.fetch([&](VertexId id) { return new_ids[id - held.begin]; });
  HostArray<core::StoredEdge> edges(ties.ends.size());
  for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = {ends[2 * i], ends[2 * i + 1]};
  month.source = info.data == core::EdgeData::none
                     ? core::memory_source(communicator, info, std::move(edges), {}, month.vertices)
                     : core::weighted_memory_source(communicator, info, std::move(edges), ties.points, month.vertices);
  return month;
}

}  // namespace

std::string MonthFile::name_of(std::uint32_t any_month) const {
  if (!is_dated) return fmt::format("month-{}", any_month + 1);
  return fmt::format("{}-{:02}", 1970 + any_month / 12, 1 + any_month % 12);
}

std::vector<MonthFile> survey_months(const Communicator& communicator, const std::vector<std::string>& paths) {
  std::vector<MonthFile> files;
  communicator.agree([&] {
    for (const std::string& path : paths) {
      files.push_back(survey_month(path, static_cast<std::uint32_t>(files.size())));
      if (files.size() > 1) check_order(files[files.size() - 2], files.back());
    }
  });
  return files;
}

Month read_month(const Communicator& communicator, const MonthFile& file, const ReadOptions& options) {
  const auto whole = core::open_graph(communicator, file.path, options);
  core::SourceInfo info = whole->info();
  const core::VertexTable table = whole->vertex_table(core::own_share(communicator, info.vertices.value_or(0)));
  Ties ties = discussed_ties(communicator, file, *whole);
  const std::uint64_t undiscussed = info.edges - communicator.sum(ties.ends.size());
  const std::uint64_t machines = drop_machines(communicator, file, table, ties);
  if (communicator.sum(ties.ends.size()) == 0) {
    info.warnings.push_back(
        fmt::format("{} has no tie that OpenRank counts, so nothing has a value that month", file.path));
  }
  Month month = keep_linked(communicator, info, table, ties);
  month.left_out = fmt::format("Left out of {}: {} with no issue or pull request, and {} with over {} repositories",
                               file.name_of(file.month), counted(undiscussed, "tie"), counted(machines, "developer"),
                               kMostRepositories);
  return month;
}

}  // namespace alhena::app::detail
