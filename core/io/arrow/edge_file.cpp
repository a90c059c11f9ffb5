#include "alhena/core/io/arrow/edge_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/text/rows.hpp"

namespace alhena::detail {
namespace {

// Rows that stay in a core's own cache from being decoded to being edges.
constexpr std::size_t kSliceRows = std::size_t{1} << 15;

// Their edges fill a huge page, which halves the cost of taking the memory.
constexpr std::size_t kJoinedSlices = 8;

// The library copies a column's dictionary for each batch, so those batches are long.
constexpr std::size_t kDictionaryBatchRows = std::size_t{1} << 20;

// Leaves all of them in the first piece.
template <class T>
void join(std::span<EdgeChunk* const> pieces, HostArray<T> EdgeChunk::*items) {
  std::size_t size = 0;
  for (const EdgeChunk* piece : pieces) size += (piece->*items).size();
  HostArray<T> all(size);
  T* next = all.data();
  for (EdgeChunk* piece : pieces) {
    const HostArray<T> own = std::move(piece->*items);
    next = std::copy(own.begin(), own.end(), next);
  }
  pieces[0]->*items = std::move(all);
}

template <class Work>
void naming_the_file(const std::string& path, const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path, error.what()), error.kind());
  }
}

}  // namespace

EdgeFile::EdgeFile(const TablePart& part) : part_(part) {
  naming_the_file(path(), [&] {
    const ColumnarFormat format = columnar_format_of(path());
    file_ = arrow_plugin().open(path(), format);
    schema_ = file_->schema();
    may_be_cut_ = format == ColumnarFormat::arrow_stream && lacks_end_marker(path());
  });
  for (const ArrowSchema* column : members_of(schema_)) names_.emplace_back(name_of(*column));
  for (const auto& [name, value] : part.columns) {
    if (std::ranges::count(names_, name) > 0) continue;
    names_.push_back(name);
    folder_values_.push_back(value);
  }
}

bool EdgeFile::has_numbers(std::size_t column) const {
  const auto own = members_of(schema_);
  const ValueType type = column < own.size() ? type_of(*own[column]) : ValueType::text;
  return type == ValueType::integer || type == ValueType::fraction;
}

std::vector<SampleRow> EdgeFile::first_rows(std::size_t width) const {
  constexpr std::int64_t kRows = 1000;
  const auto own = members_of(schema_);
  std::vector<ColumnPath> paths;
  for (std::size_t column = 0; column < std::min(width, own.size()); ++column) {
    if (can_give_edges(type_of(*own[column]))) paths.push_back({static_cast<int>(column)});
  }
  std::vector<SampleRow> rows;
  if (paths.empty()) return rows;
  naming_the_file(path(), [&] {
    Owned<ArrowArrayStream> stream = file_->read({0, groups()}, paths, kRows);
    const Owned<ArrowSchema> schema = schema_of(stream);
    const Owned<ArrowArray> batch = next_batch(stream);
    rows.resize(std::min(batch.length, kRows), {.fields = std::vector<std::string>(paths.back()[0] + 1)});
    ArrowColumn::Digits digits;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t i = 0; i < paths.size(); ++i) {
        rows[row].fields[paths[i][0]] = ArrowColumn(schema, batch).member(i).text(row, digits);
      }
    }
  });
  return rows;
}

void EdgeFile::choose(std::vector<std::size_t> columns) {
  const auto own = members_of(schema_);
  for (const std::size_t column : columns) {
    if (column >= own.size() || can_give_edges(type_of(*own[column]))) continue;
    throw Error(fmt::format("{}: column {} holds neither numbers nor text. Cast it, or choose others with --columns",
                            path(), shown(names_[column])));
  }
  chosen_ = std::move(columns);
}

// The batch has only the chosen columns, in the file's order.
ColumnsOfEdges EdgeRun::columns_of(const ArrowArray& batch) const {
  const std::vector<std::size_t>& chosen = file_.chosen_;
  const std::size_t own = members_of(file_.schema_).size();
  const auto column = [&](std::size_t role) {
    if (chosen[role] >= own) return ArrowColumn(file_.folder_values_[chosen[role] - own]);
    const auto is_before = [&](std::size_t other) { return other < chosen[role]; };
    return ArrowColumn(schema_, batch).member(std::ranges::count_if(chosen, is_before));
  };
  return {column(0), column(1), chosen.size() > 2 ? std::optional(column(2)) : std::nullopt};
}

std::optional<EdgeRun::Slice> EdgeRun::take_slice() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(has_ended_, true)) return {};  // and so it stays if this throws
  if (!stream_) {
    std::vector<ColumnPath> paths;
    std::size_t batch_rows = kSliceRows;
    const auto own = members_of(file_.schema_);
    for (const std::size_t column : file_.chosen_) {
      if (column >= own.size()) continue;
      paths.push_back({static_cast<int>(column)});
      if (own[column]->dictionary != nullptr) batch_rows = kDictionaryBatchRows;
    }
    stream_ = file_.file_->read(groups_, paths, batch_rows);
    schema_ = schema_of(stream_);
  }
  while (untaken_.size() == 0) {
    batch_.reset();
    Owned<ArrowArray> next = next_batch(stream_);
    if (!next) {
      stream_ = {};
      return {};
    }
    batch_ = std::make_shared<Owned<ArrowArray>>(std::move(next));
    rows_ += batch_->length;
    // A column of the null type takes no bytes, so it may claim any length.
    const ColumnsOfEdges columns = columns_of(*batch_);
    const bool has_ends = columns.sources.type() != ValueType::nothing && columns.targets.type() != ValueType::nothing;
    untaken_ = {0, has_ends ? static_cast<std::size_t>(batch_->length) : 0};
  }
  has_ended_ = false;
  const std::size_t end = std::min(untaken_.end, untaken_.begin + kSliceRows);
  const EdgeChunk* const before = pieces_.empty() ? nullptr : &pieces_.back();
  return Slice{batch_, columns_of(*batch_), {std::exchange(untaken_.begin, end), end}, &pieces_.emplace_back(), before};
}

void EdgeRun::read(LabelDictionary& dictionary) {
  naming_the_file(file_.path(), [&] {
    std::vector<EdgeChunk*> alike;  // this thread's latest pieces, as far as they follow each other
    while (const std::optional<Slice> slice = take_slice()) {
      EdgeChunk& piece = *slice->piece = take_edges(slice->columns, slice->rows, dictionary);
      if (!alike.empty() && (alike.back() != slice->before || alike.back()->is_coded != piece.is_coded)) alike.clear();
      alike.push_back(&piece);
      if (alike.size() < kJoinedSlices) continue;
      for (const EdgeChunk* other : alike) alike[0]->largest = std::max(alike[0]->largest, other->largest);
      join(alike, &EdgeChunk::edges);
      join(alike, &EdgeChunk::weights);
      alike.clear();
    }
  });
}

}  // namespace alhena::detail
