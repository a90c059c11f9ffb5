// Edge lists have no specification. This finds where the edges start and what the comments above them declare, and
// warns where it had to guess.
#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/attributes.hpp"
#include "alhena/core/io/text/columns.hpp"
#include "alhena/core/io/text/heading.hpp"
#include "alhena/core/io/text/layout.hpp"
#include "alhena/core/io/text/lookalikes.hpp"
#include "alhena/core/io/text/marked_rows.hpp"

namespace alhena::detail {
namespace {

// Whether the first row could count the vertices that the others use.
bool bounds_ids(SampleRows rows) {
  const std::uint64_t sources = plain_count(rows[0][0]).value_or(0);
  const std::uint64_t targets = rows[0].filled() > 2 ? plain_count(rows[0][1]).value_or(0) : sources;
  return rows.size() > 1 && std::ranges::all_of(rows.subspan(1), [&](const SampleRow& edge) {
           return plain_count(edge[0]).value_or(kMaxVertices) <= sources &&
                  plain_count(edge[1]).value_or(kMaxVertices) <= targets;
         });
}

class EdgeListReader {
 public:
  EdgeListReader(const TextHead& file, const ReadOptions& options)
      : file_(file), options_(options), found_(sample_edge_list(file.text, options)), table_{found_.sample} {}

  TextLayout layout() && {
    read_heading();
    layout_.body = table_.sample.body_from(table_.first);
    layout_.takes_marked = found_.takes_marked;
    read_comments();
    start_at_doubted_row();
    if (table_.rows().empty()) return std::move(layout_);
    find_width();
    if (options_.format == GraphFormat::automatic && options_.columns.empty()) check_lookalikes(file_, table_, layout_);
    choose_columns(file_.path, table_, options_, layout_);
    if (is_dynamic_ && options_.columns.empty() && layout_.width > 2) layout_.change = 2;
    describe_first_row();
    return std::move(layout_);
  }

 private:
  void read_heading() {
    const Sample& sample = table_.sample;
    if (has_attributes(sample)) return;
    commented_header_ = find_commented_header(file_.text, sample, options_);
    std::vector<std::string> unheeded;
    if (commented_header_ && find_heading(file_.path, sample, {}, unheeded).rows == 0 &&
        !(options_.header == true && bounds_ids(sample.rows))) {
      table_.header = &*commented_header_;
      if (options_.header == true) {
        layout_.warnings.push_back(at_line(file_.path, table_.header->line,
                                           "this comment was taken for the header. Leave out --header yes to confirm "
                                           "it, or give --comments yes if the next row is the header"));
      }
      return;
    }
    const Heading heading = find_heading(file_.path, sample, options_, layout_.warnings);
    table_.first = heading.rows;
    if (heading.has_names) table_.header = &sample.rows[heading.rows - 1];
    if (heading.may_repeat) layout_.header = sample.rows[heading.rows - 1].fields;
    layout_.first_row.may_be_header = heading.may_be_more;
  }

  // SNAP writes "# Undirected graph" and "# Nodes: 3 Edges: 2". KONECT writes "% sym unweighted" and then "% 2 3 3",
  // the edges and the vertices of each side.
  void read_comments() {
    bool after_konect = false;
    for (const Comment& comment : leading_comments(file_.text.substr(0, layout_.body.offset), layout_.body.line)) {
      std::vector<std::string> words = lower_words(comment.text);
      const std::size_t count = words.size();
      words.resize(4);
      if (after_konect ? count == 3 : words[2] == "edges:") {
        const auto edges = plain_count(words[after_konect ? 0 : 3]);
        const auto vertices = plain_count(words[1]);
        if (edges) layout_.edges = {*edges, comment.line};
        if (vertices)
          layout_.commented_vertices = {*vertices + (layout_.bipartite ? plain_count(words[2]).value_or(0) : 0),
                                        comment.line};
      }
      after_konect = comment.mark == '%' && is_among(words[0], "sym asym bip") && count <= 3;
      if (bare_name(words[0]) == "undirected" || (after_konect && words[0] != "asym")) layout_.directed = false;
      layout_.bipartite |= after_konect && words[0] == "bip";
      is_dynamic_ |= after_konect && words[1] == "dynamic";
    }
    if (!options_.vertex_file.empty()) layout_.commented_vertices.reset();
  }

  // The parser reports the marked rows that would fit as edges, so it must meet those above the first edge too.
  void start_at_doubted_row() {
    const auto row = std::ranges::find_if(found_.doubted, [&](const SampleRow& doubted) {
      return table_.header == nullptr || doubted.line > table_.header->line;
    });
    if (row == found_.doubted.end()) return;
    if (table_.rows().empty()) {
      fail_at(file_.path, row->line,
              "every row that could be an edge starts with # or %. If they are edges, give --comments no, and if they "
              "are comments, --comments yes");
    }
    const bool is_below_heading = table_.first == 0 || row->line > table_.sample.rows[table_.first - 1].line;
    if (!is_below_heading || row->offset > layout_.body.offset) return;
    layout_.body.offset = row->offset;
    layout_.body.line = row->line;
  }

  void find_width() {
    const SampleRows body = table_.rows();
    const SampleRow* const header = table_.header;
    const std::size_t usual = usual_width(body);
    if (header != nullptr) {
      std::vector<std::string>& names = table_.names;
      names.assign(header->fields.begin(), header->fields.begin() + header->filled());
      // Between blanks, an unnamed index leaves no field in the header: R quotes the names, and pandas indents them.
      const char lead = file_.text[header->offset];
      if (table_.sample.delimiter == kBlanks && usual == names.size() + 1 && (lead == '"' || lead == ' ')) {
        names.insert(names.begin(), "");
      }
      layout_.width = names.size();
      layout_.model_line = header->line;
    } else {
      layout_.width = 0;
      for (const SampleRow& row : body) {
        if (row.fields.size() != usual || row.filled() <= layout_.width) continue;
        layout_.width = row.filled();
        layout_.model_line = row.line;
      }
    }
    if (layout_.width < 2 && !body[0].fields.empty()) {
      fail_at(file_.path, header != nullptr ? header->line : body[0].line,
              "expected a source and a target, parted by tabs, spaces, commas or semicolons");
    }
    layout_.width = has_attributes(table_.sample) ? 3 : std::max<std::size_t>(layout_.width, 2);
  }

  void describe_first_row() {
    const SampleRow& row = table_.rows()[0];
    FirstRow& first = layout_.first_row;
    first.fields = row.fields;
    first.line = row.line;
    first.may_be_counts = table_.first == 0 && !options_.header && options_.columns.empty() && !row.fields.empty() &&
                          std::ranges::all_of(row.fields, is_plain_integer);
    first.bounds_ids = first.may_be_counts && bounds_ids(table_.rows());
  }

  const TextHead& file_;
  const ReadOptions& options_;
  const EdgeListSample found_;
  std::optional<SampleRow> commented_header_;
  SampledEdges table_;
  bool is_dynamic_ = false;
  TextLayout layout_;
};

}  // namespace

TextLayout edge_list_layout(const TextHead& file, const ReadOptions& options) {
  return EdgeListReader(file, options).layout();
}

}  // namespace alhena::detail
