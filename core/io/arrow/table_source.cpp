#include "alhena/core/io/arrow/table_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/arrow/edge_file.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/columns.hpp"
#include "alhena/core/io/text/edge_numbering.hpp"
#include "alhena/core/io/text/ends.hpp"
#include "alhena/core/io/text/heading.hpp"
#include "alhena/core/io/text/hindsight.hpp"
#include "alhena/core/io/text/rows.hpp"

namespace alhena::detail {
namespace {

// A run is opened apart, which for an Arrow file means reading its dictionaries again. So runs are long, and only
// numerous enough for threads to end together.
constexpr std::uint64_t kLeastRunBytes = 8 << 20;
constexpr std::size_t kRunsPerThread = 16;

// What the first part settles for all.
struct Model {
  std::string path;
  std::vector<std::string> names;
  std::vector<std::size_t> chosen;  // the source, the target and perhaps the weight
  bool is_directed = true;
};

// The columns are chosen as they would be under a header in text, with one row that shows which hold numbers.
TextLayout layout_of(const EdgeFile& file, const ReadOptions& options) {
  const std::vector<std::string>& names = file.names();
  for (const std::string& given : options.columns) {
    if (plain_count(given) || find_column(names, given)) continue;
    throw Error(fmt::format("{} has no column {}, only {}", file.path(), shown(given), joined(names)));
  }
  if (names.size() < 2)
    throw Error(fmt::format("{} has {}, and edges need two", file.path(), counted(names.size(), "column")));
  Sample sample("", ',');
  SampleRow& row = sample.rows.emplace_back();
  for (std::size_t column = 0; column < names.size(); ++column)
    row.fields.emplace_back(file.has_numbers(column) ? "1" : "");
  const SampleRow header{.fields = names, .line = kNoLine};
  TextLayout layout{.body = {.delimiter = ','}, .width = names.size(), .model_line = kNoLine};
  choose_columns(file.path(), {sample, 0, &header, names}, options, layout);
  return layout;
}

// Where no name tells the ends, they are taken by their places. But pandas saves an index after the other columns.
void doubt_ends(const EdgeFile& file, TextLayout& layout) {
  const std::vector<std::string>& names = file.names();
  const EndColumns taken{layout.source, layout.target};
  const bool are_named = plays(names[taken.source], kSource) && plays(names[taken.target], kTarget);
  if (names.size() < 3 || are_named || !find_paired_names(names).empty()) return;
  const auto others = find_paired_values(file.first_rows(std::max(taken.source, taken.target) + 2), taken);
  if (!others || others->target == layout.weight) return;
  const std::string weight =
      layout.weight && layout.weight != others->source ? fmt::format(",{}", *layout.weight + 1) : "";
  layout.warnings.push_back(
      fmt::format("{}: columns {} and {} are taken for the source and the target, but {} and {} fit too. Choose with "
                  "--columns {},{}{} or --columns {},{}{}",
                  file.path(), shown(names[taken.source]), shown(names[taken.target]), shown(names[others->source]),
                  shown(names[others->target]), taken.source + 1, taken.target + 1, weight, others->source + 1,
                  others->target + 1, weight));
}

Model read_model(const TablePart& part, const ReadOptions& options, SourceInfo& info) {
  const EdgeFile file(part);
  TextLayout layout = layout_of(file, options);
  if (options.columns.empty()) doubt_ends(file, layout);
  Model model{part.path, file.names(), {layout.source, layout.target}, file.is_directed()};
  info.directed = model.is_directed;
  info.account = layout.account;
  info.warnings.insert(info.warnings.end(), layout.warnings.begin(), layout.warnings.end());
  if (layout.weight) {
    model.chosen.push_back(*layout.weight);
    set_weights(info, EdgeData::double_weight);
    info.weight_origin = layout.weight_origin;
  }
  return model;
}

void follow_model(const Model& model, const ReadOptions& options, EdgeFile& file) {
  if (!options.directed && file.is_directed() != model.is_directed) {
    throw Error(
        fmt::format("only one of {} and {} is directed. Give --directed or --undirected", model.path, file.path()));
  }
  if (file.names() == model.names) return file.choose(model.chosen);
  std::vector<std::size_t> chosen;
  for (const std::size_t column : model.chosen) {
    const auto found = std::ranges::find(file.names(), model.names[column]);
    if (found == file.names().end()) {
      throw Error(fmt::format("{} has no column {}, as {} does. Are they parts of one table?", file.path(),
                              shown(model.names[column]), model.path));
    }
    chosen.push_back(found - file.names().begin());
  }
  file.choose(std::move(chosen));
}

// The parts' bytes are dealt evenly to the ranks, and a file's groups are taken to be of one size.
class Share {
 public:
  Share(const Communicator& communicator, const std::vector<TablePart>& parts) {
    const auto add_bytes = [](std::uint64_t sum, const TablePart& part) { return sum + part.bytes; };
    const IdRange own =
        own_share(communicator, std::accumulate(parts.begin(), parts.end(), std::uint64_t{0}, add_bytes));
    std::uint64_t start = 0;
    for (const TablePart& part : parts) {
      const auto within = [&](std::uint64_t byte) { return std::clamp(byte, start, start + part.bytes) - start; };
      const IdRange bytes{within(own.begin), within(own.end)};
      if (bytes.size() > 0) files_.push_back({&part, bytes});
      start += part.bytes;
    }
  }

  void open(const Model& model, const ReadOptions& options) {
    parallel_tasks(files_.size(), [&](std::size_t i) {
      files_[i].file = std::make_unique<EdgeFile>(*files_[i].part);
      follow_model(model, options, *files_[i].file);
    });
    for (const auto& [part, bytes, file] : files_) add_runs(*file, bytes, part->bytes);
  }

  // Where there are fewer runs than threads, several threads go to each.
  void read(LabelDictionary& dictionary) {
    if (runs_.empty()) return;
    const std::size_t readers = divide_up(thread_count(), runs_.size());
    parallel_tasks(runs_.size() * readers, [&](std::size_t task) { runs_[task % runs_.size()].read(dictionary); });
  }

  std::deque<EdgeRun>& runs() { return runs_; }

  // The first thing that is odd about the files, or nothing.
  std::string doubt(const Model& model) const {
    for (const auto& [part, bytes, file] : files_) {
      if (bytes.begin > 0) continue;  // another rank speaks for it
      if (file->may_be_cut()) return fmt::format("{} has no end marker, so it may be cut short", part->path);
      for (const std::string& name : file->names()) {
        if (std::ranges::count(model.names, name) > 0) continue;
        return fmt::format("{} has a column {} that {} lacks, and it is not used", part->path, shown(name), model.path);
      }
    }
    return {};
  }

 private:
  struct OwnFile {
    const TablePart* part;
    IdRange bytes;
    std::unique_ptr<EdgeFile> file;
  };

  void add_runs(const EdgeFile& file, IdRange bytes, std::uint64_t size) {
    const auto group_at = [&](std::uint64_t byte) {
      const double fraction = static_cast<double>(byte) / static_cast<double>(size);
      return static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(file.groups())));
    };
    const IdRange groups{group_at(bytes.begin), group_at(bytes.end)};
    const std::size_t runs =
        std::min({groups.size(), divide_up(bytes.size(), kLeastRunBytes), kRunsPerThread * thread_count()});
    for (std::size_t run = 0; run < runs; ++run) {
      const IdRange own = even_share(groups.size(), run, runs);
      runs_.emplace_back(file, IdRange{groups.begin + own.begin, groups.begin + own.end});
    }
  }

  std::vector<OwnFile> files_;
  std::deque<EdgeRun> runs_;
};

}  // namespace

SourcePointer read_table_graph(const Communicator& communicator, const std::string& path, const ReadOptions& options) {
  SourceInfo info{.name = path};
  if (!options.parts.empty()) info.name += " and " + counted(options.parts.size(), "more part");
  std::vector<std::string> inputs{path};
  inputs.insert(inputs.end(), options.parts.begin(), options.parts.end());
  const std::vector<TablePart> parts = find_parts(communicator, inputs, info.warnings);

  Model model;
  Share share(communicator, parts);
  LabelDictionary dictionary;
  communicator.agree([&] { model = read_model(parts[0], options, info); });
  communicator.agree([&] { share.open(model, options); });
  communicator.agree([&] { share.read(dictionary); });
  for (std::string& doubt : communicator.all_gather_text(share.doubt(model))) {
    if (!doubt.empty()) info.warnings.push_back(std::move(doubt));
  }

  EdgeChunks taken;
  std::uint64_t passed = 0;
  for (EdgeRun& run : share.runs()) {
    passed += run.rows();
    for (EdgeChunk& piece : run.pieces()) {
      passed -= piece.edges.size();
      if (!piece.edges.empty()) taken.push_back(&piece);
    }
  }
  pass_over(communicator, passed, "with a null or empty end", info.account);
  VertexTable table{number_vertices(communicator, taken, dictionary, FloatIds::as_written, info)};
  info.vertices = communicator.sum(table.labels.ids().size());
  std::vector<EdgePiece> pieces;
  pieces.reserve(taken.size());
  for (EdgeChunk* piece : taken) pieces.push_back({std::move(piece->edges), std::move(piece->weights)});
  return piecewise_memory_source(communicator, std::move(info), std::move(pieces), std::move(table));
}

}  // namespace alhena::detail
