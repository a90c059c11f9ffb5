#include "alhena/core/io/text/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/numbering/renumber.hpp"
#include "alhena/core/io/text/sample.hpp"
#include "alhena/core/io/text/vertex_rows.hpp"

namespace alhena::detail {
namespace {

using Names = std::vector<std::string>;
using NameSet = std::set<std::string_view>;

bool is_word(std::string_view field) { return !field.empty() && !read_number(field); }
bool starts_with_word(const SampleRow& row) { return is_word(row[0]); }

// Whether most rows start with one of `columns`, each with another.
bool names_rows(std::span<const std::string> columns, SampleRows rows) {
  NameSet names(columns.begin(), columns.end());
  const auto is_named = [&](const SampleRow& row) { return !row[0].empty() && names.erase(row[0]) > 0; };
  return 2 * std::ranges::count_if(rows, is_named) > std::ssize(rows);
}

struct MatrixLayout {
  MatrixLayout(const TextHead& head, const ReadOptions& options);

  Sample sample;
  std::size_t titles = 0;
  std::size_t first_row = 0;
  std::size_t first_cell = 0;  // 1 after a row's name
  std::size_t columns = 0;
  Names column_names;
  DecimalMark mark = DecimalMark::point;
};

// Names may start with # or %, so a marked row counts if it is as wide as the others.
Sample sample_matrix(std::string_view head, const ReadOptions& options) {
  const Comments comments = !options.comments   ? Comments::offered
                            : *options.comments ? Comments::skipped
                                                : Comments::absent;
  Sample sample = take_sample(head, {comments});
  const std::size_t width = usual_width(sample.rows);
  std::erase_if(sample.rows, [&](const SampleRow& row) { return row.is_marked && row.fields.size() != width; });
  return sample;
}

MatrixLayout::MatrixLayout(const TextHead& head, const ReadOptions& options)
    : sample(sample_matrix(head.text, options)) {
  if (sample.rows.empty()) return;
  const SampleRows all = sample.rows;
  const std::size_t last_width = all.back().fields.size();
  const auto is_title = [&](const SampleRow& row) {
    const std::size_t width = row.fields.size();
    return starts_with_word(row) && last_width > 1 &&
           (row.filled() == 1 || width > last_width + 1 || width + 1 < last_width);
  };
  while (titles + 2 < all.size() && is_title(all[titles])) ++titles;

  const SampleRow& top = all[titles];
  const SampleRows below = all.subspan(titles + 1);
  if (top.fields.empty()) return;
  const std::size_t width = top.fields.size();
  const bool is_whole = head.is_whole && sample.end.offset == head.text.size();
  const bool lacks_corner =
      width + 1 == usual_width(below) && !(below[0].fields.empty() || below[0].fields.back().empty());
  const bool has_corner = !read_number(top[0]) && names_rows(std::span(top.fields).subspan(1), below);
  const bool has_top_words = 2 * std::count_if(top.fields.begin() + 1, top.fields.end(), is_word) >=
                             std::max<std::ptrdiff_t>(top.filled() - 1, 1);
  const bool has_row_words = std::ranges::any_of(below, starts_with_word);
  const bool has_header = options.header.value_or(
      lacks_corner || has_corner || has_top_words || (starts_with_word(top) != has_row_words && !below.empty()) ||
      (counts_up(top.fields) && (is_whole ? below.size() == width : width > 3)));
  const bool has_row_names =
      has_row_words || (has_header ? lacks_corner || has_corner || top[0].empty() : starts_with_word(top));
  first_row = titles + (has_header ? 1 : 0);
  first_cell = has_row_names ? 1 : 0;
  if (has_header) {
    column_names.assign(top.fields.begin() + (lacks_corner ? 0 : first_cell), top.fields.begin() + top.filled());
    columns = column_names.size();
  } else {
    // A delimiter at the end of every row is no column.
    const bool ends_empty =
        std::ranges::all_of(all.subspan(titles), [&](const SampleRow& row) { return row.filled() < width; });
    columns = width - first_cell;
    if (ends_empty && columns != below.size() + 1) --columns;
  }
  mark = sample.decimal_mark(first_row, first_cell);
  for (std::size_t column = 1; column < columns && mark != DecimalMark::comma; ++column) {
    mark = sample.decimal_mark(first_row, first_cell + column);
  }
}

void read_cells(RowReader& reader, const MatrixLayout& layout, VertexChunk& chunk) {
  const std::size_t width = layout.first_cell + layout.columns;
  while (next_row(reader)) {
    const std::vector<std::string_view>& fields = reader.fields();
    std::size_t count = fields.size();
    while (count > width && fields[count - 1].empty()) --count;
    if (reader.is_marked() && (count != width || layout.first_cell == 0)) {
      ++chunk.comments;
      continue;
    }
    if (count != width) {
      throw RowError{fmt::format("the row has {}, but the matrix has {}. Is the file cut short or damaged?",
                                 counted(count - layout.first_cell, "cell"), counted(layout.columns, "column"))};
    }
    if (layout.first_cell > 0) {
      check_label(fields[0], "row's name");
      chunk.names.append(fields[0]).push_back('\0');
    }
    for (std::size_t column = 0; column < layout.columns; ++column) {
      const std::string_view cell = fields[layout.first_cell + column];
      const Weight weight = cell.empty() || cell == "0"
                                ? 0
                                : read_weight(cell, layout.mark, ". Where there is no edge, write 0 or nothing");
      if (weight == 0) continue;
      chunk.add(column);
      chunk.weights.push_back(weight);
    }
    ++chunk.rows;
  }
}

// Every rank gets all the names, which are few beside the cells.
Names gather_row_names(const Communicator& communicator, const VertexRows& matrix) {
  std::string own;
  for (const auto& chunk : matrix.chunks()) own += chunk->names;
  Names names;
  for (const std::string& packed : communicator.all_gather_text(own)) {
    for (std::size_t at = 0; at < packed.size(); at += names.back().size() + 1) names.emplace_back(&packed[at]);
  }
  return names;
}

NameSet distinct_names(const std::string& path, const Names& names, std::string_view what) {
  NameSet distinct;
  for (const std::string& name : names) {
    if (name.empty() || name.size() > kMaxLabelBytes)
      throw JobError(fmt::format("{}: the name of {} {} is empty or too long", path, what, distinct.size() + 1));
    if (!distinct.insert(name).second)
      throw JobError(fmt::format("{}: two {}s are named {}. Give each its own name", path, what, shown(name)));
  }
  return distinct;
}

// Where a square matrix has names on one side, and the other side is only numbered, those names serve both.
void share_names(Names& rows, Names& columns, SourceInfo& info) {
  if (rows.size() != columns.size() || counts_up(rows) == counts_up(columns)) return;
  if (NameSet(rows.begin(), rows.end()) == NameSet(columns.begin(), columns.end())) return;
  info.warnings.push_back(
      fmt::format("{}: the row {} and the column {} are read as one vertex, and so on in order. To confirm it, give "
                  "them one name",
                  info.name, shown(rows[0]), shown(columns[0])));
  if (counts_up(rows)) {
    rows = columns;
  } else {
    columns = rows;
  }
}

// Rows and columns with the same names, in any order, are one set of vertices. With none in common they are two sides.
VertexTable name_rows_and_columns(const Communicator& communicator, VertexRows& matrix, const Names& rows,
                                  const Names& columns, SourceInfo& info) {
  const NameSet row_set = distinct_names(info.name, rows, "row");
  const NameSet column_set = distinct_names(info.name, columns, "column");
  const bool are_sides =
      std::ranges::none_of(row_set, [&](std::string_view name) { return column_set.contains(name); });
  if (!are_sides && row_set != column_set) {
    const auto stray = std::ranges::find_if(rows, [&](const std::string& name) { return !column_set.contains(name); });
    const auto lacking =
        std::ranges::find_if(columns, [&](const std::string& name) { return !row_set.contains(name); });
    throw JobError(
        stray != rows.end()
            ? fmt::format(
                  "{}: the row {} has no column of that name. Rows and columns must share all their names, or none",
                  info.name, shown(*stray))
            : fmt::format("{}: the column {} has no row of that name. Is the file cut short?", info.name,
                          shown(*lacking)));
  }
  std::vector<std::string_view> names(rows.begin(), rows.end());
  names.insert(names.end(), columns.begin(), columns.end());
  Renumbering numbering = renumber(communicator, info.name, names);
  matrix.for_each_chunk([&](VertexChunk& chunk) {
    for (StoredEdge& arc : chunk.arcs) arc = {numbering.ids[arc.source], numbering.ids[rows.size() + arc.target]};
  });
  VertexTable table{std::move(numbering.labels)};
  info.vertices = communicator.sum(table.labels.ids().size());
  if (!are_sides) return table;

  info.directed = false;
  table.kind_names = {"rows", "columns"};
  for (VertexId id = table.labels.ids().begin; id < table.labels.ids().end; ++id)
    table.kinds.push_back(row_set.contains(table.labels[id]) ? 0 : 1);
  if (rows.size() == columns.size()) {
    info.warnings.push_back(
        fmt::format("{}: the row {} and the column {} are read as two vertices, as are all the others. If they are "
                    "one, give them one name",
                    info.name, shown(rows[0]), shown(columns[0])));
  }
  return table;
}

}  // namespace

bool counts_up(const Names& names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (plain_count(names[i]) != (names[0] == "0" ? i : i + 1)) return false;
  }
  return true;
}

bool is_named_matrix(const TextHead& head) {
  const MatrixLayout layout(head, {});
  if (layout.first_cell == 0 || layout.column_names.size() < 2) return false;
  const SampleRows rows = SampleRows(layout.sample.rows).subspan(layout.first_row);
  // A few edges stand under numbers too: pandas' names for columns, or a row of counts.
  const bool has_words = std::ranges::all_of(layout.column_names, is_word);
  if (layout.columns < 4 && !has_words) return false;
  if (rows.size() < 2 || !names_rows(layout.column_names, rows) || rows[0].fields.empty()) return false;
  // Words such as NA are refused later, by name. Under a named corner, several are more likely the ends of an edge.
  const bool has_empty_corner = layout.sample.rows[layout.titles][0].empty();
  return (has_words && has_empty_corner) ||
         std::count_if(rows[0].fields.begin() + 1, rows[0].fields.end(), is_word) < 2;
}

SourcePointer read_matrix(const Communicator& communicator, TextFile& file, const TextHead& head,
                          const ReadOptions& options) {
  const MatrixLayout layout(head, options);
  SourceInfo info{.name = file.path(), .vertices = layout.columns};
  for (std::size_t title = 0; title < layout.titles; ++title) {
    info.warnings.push_back(at_line(info.name, layout.sample.rows[title].line,
                                    "this was taken for a title and skipped. Start it with # to say so"));
  }
  VertexRows matrix(communicator, file, layout.sample.body_from(layout.first_row),
                    [&](RowReader& reader, VertexChunk& chunk) { read_cells(reader, layout, chunk); });
  const bool has_both_names = layout.first_cell > 0 && !layout.column_names.empty();
  if (matrix.rows() == 0 || (matrix.rows() != layout.columns && !has_both_names)) {
    throw JobError(
        fmt::format("{} has {} of {}, but an adjacency matrix is square. Is it cut short? For a bipartite graph, name "
                    "the rows and the columns",
                    info.name, counted(matrix.rows(), "row"), counted(layout.columns, "cell")));
  }
  VertexTable table{Labels::numbered({}, 1)};
  if (layout.first_cell > 0 || !layout.column_names.empty()) {
    Names rows = layout.first_cell > 0 ? gather_row_names(communicator, matrix) : layout.column_names;
    Names columns = layout.column_names.empty() ? rows : layout.column_names;
    share_names(rows, columns, info);
    table = name_rows_and_columns(communicator, matrix, rows, columns, info);
  }
  // A symmetric matrix gives each undirected edge twice.
  if (options.directed == false && info.directed && !matrix.find_one_sided()) matrix.keep_one_way();
  const auto has_weight = [](const auto& chunk) {
    return std::ranges::any_of(chunk->weights, [](Weight weight) { return weight != 1; });
  };
  if (communicator.any(std::ranges::any_of(matrix.chunks(), has_weight))) info.weight_origin = "the matrix's entries";
  return std::move(matrix).finish(std::move(info), std::move(table));
}

}  // namespace alhena::detail
