#include "alhena/core/io/text/edge_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/attributes.hpp"
#include "alhena/core/io/text/marked_rows.hpp"
#include "alhena/core/io/text/plain_pairs.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {
namespace {

constexpr std::uint64_t kLargestNumber = std::numeric_limits<std::uint32_t>::max();

// Reads a plain integer of up to 10 digits, the first eight at once, and moves past it. May look 11 bytes ahead.
inline bool read_integer(const char*& at, std::uint64_t& value) {
  const std::uint64_t digits = load<std::uint64_t>(at) ^ 0x3030303030303030;
  const std::uint64_t others = (digits | (digits + 0x0606060606060606)) & 0xf0f0f0f0f0f0f0f0;
  int length = std::countr_zero(others) / 8;
  if (length == 0 || (at[0] == '0' && length > 1)) return false;
  value = digits << (64 - 8 * length);
  value = (value * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
  value = (value * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
  value = value * (1 + (std::uint64_t{10000} << 32)) >> 32;
  for (; length >= 8 && length < 10 && is_digit(at[length]); ++length) value = value * 10 + (at[length] - '0');
  at += length;
  return true;
}

void append_numbers(std::span<const StoredEdge> edges, Labels& ends) {
  for (const StoredEdge edge : edges) {
    for (const std::uint32_t number : {edge.source, edge.target}) {
      const fmt::format_int text(number);
      ends.append({text.data(), text.size()});
    }
  }
}

class EdgeParser {
 public:
  EdgeParser(RowReader& rows, const TextLayout& layout) : rows_(rows), layout_(layout) {
    const std::size_t likely_rows = rows.rest().size() / 8;
    numbers_.reserve(likely_rows);
    if (layout.weight) weights_.reserve(likely_rows);
    has_words_ = layout.bipartite;
  }

  std::unique_ptr<EdgeChunk> parse(LabelDictionary& dictionary) {
    const std::size_t first = layout_.tag == '\0' ? 0 : 1;
    const bool is_simple = layout_.source == first && layout_.target == first + 1 && !layout_.type &&
                           !layout_.frequency && !layout_.change && !layout_.attribute &&
                           layout_.weight.value_or(first + 2) == first + 2;
    const bool is_bare = layout_.width == 2;
    while (true) {
      if (is_simple && !has_words_) is_bare ? read_simple_rows<true>() : read_simple_rows<false>();
      if (!layout_.is_dimacs ? !next_row(rows_) : !next_dimacs_row()) break;
      read_row(rows_.fields());
    }
    auto chunk = std::make_unique<EdgeChunk>();
    chunk->is_coded = has_words_;
    chunk->edges = has_words_ ? dictionary.encode(words_) : HostArray<StoredEdge>(numbers_);
    chunk->weights = HostArray<std::byte>(std::as_bytes(std::span(weights_)));
    if (!layout_.vertices) chunk->largest = largest_end(numbers_);
    chunk->has_attribute = has_attribute_;
    chunk->odd = odd_;
    chunk->odd.comments += rows_.comments();
    chunk->odd.empty = rows_.empty_rows();
    return chunk;
  }

 private:
  // Nearly all of a large file is rows of bare numbers. This takes them straight from the bytes, and stops at the first
  // row of any other kind, right or wrong, which read_row then judges. A bare row holds two labels and no more.
  template <bool kBare>
  void read_simple_rows() {
    const char* row = rows_.rest().data();
    const char* const end = row + rows_.rest().size();
    const char delimiter = layout_.body.delimiter;
    const std::uint64_t least = layout_.vertices ? 1 : 0;
    const std::uint64_t span = layout_.vertices.value_or(kLargestNumber + 1);
    const char tag = kBare ? '\0' : layout_.tag;
    const bool weighted = !kBare && layout_.weight;
    const std::size_t extras = kBare ? 0 : layout_.width - layout_.target - (weighted ? 2 : 1);
    const auto pass_delimiter = [&](const char*& at) {
      if (delimiter != kBlanks) return at < end && *at++ == delimiter;
      const char* const before = at;
      while (at < end && is_blank(*at)) ++at;
      return at > before;
    };
    const std::size_t before = numbers_.size();
    if (kBare) row = read_plain_pairs(rows_.rest(), delimiter, {least, least + span}, numbers_).data();
    while (row < end) {
      const char* at = row;
      std::uint64_t source = 0;
      std::uint64_t target = 0;
      Weight weight = 0;
      if (tag != '\0' && !(*at++ == tag && pass_delimiter(at))) break;
      if (!read_integer(at, source) || !pass_delimiter(at) || !read_integer(at, target)) break;
      if (weighted && !(pass_delimiter(at) && read_simple_weight(at, end, weight))) break;
      std::size_t passed = 0;
      for (; passed < extras && pass_delimiter(at) && at < end && is_digit(*at); ++passed) {
        while (at < end && (is_digit(*at) || *at == '.')) ++at;
      }
      while (at < end && *at == ' ') ++at;
      if (passed < extras || at >= end || !is_line_end(*at) || at - row > 1024) break;
      if (source - least >= span || target - least >= span) break;
      numbers_.push_back({static_cast<std::uint32_t>(source - least), static_cast<std::uint32_t>(target - least)});
      if (weighted) weights_.push_back(weight);
      row = after_line_end(at, end);
    }
    rows_.skip(row, numbers_.size() - before);
  }

  bool read_simple_weight(const char*& at, const char* end, Weight& weight) const {
    const char* const start = at;
    std::uint64_t whole = 0;
    if (read_integer(at, whole) && *at != '.' && *at != 'e' && *at != 'E') {
      weight = static_cast<Weight>(whole);
      return true;
    }
    const auto [stop, status] = std::from_chars(start, end, weight);
    at = stop;
    return status == std::errc{} && std::isfinite(weight) && layout_.mark != DecimalMark::comma;
  }

  bool next_dimacs_row() {
    while (rows_.next()) {
      const bool is_comment = !rows_.fields().empty() && (rows_.fields()[0] == "c" || rows_.fields()[0] == "n");
      if (is_comment && rows_.fault() != RowFault::too_long) {
        ++odd_.comments;
        continue;
      }
      if (rows_.fault() != RowFault::none) throw RowError{describe(rows_.fault())};
      return true;
    }
    return false;
  }

  // How many fields a row has, less those at its end that the layout allows to be there.
  std::size_t count_fields(const std::vector<std::string_view>& fields) const {
    std::size_t count = fields.size();
    while (count > layout_.width && (layout_.allows_more || fields[count - 1].empty())) --count;
    return count;
  }

  // Whether a row that starts with # or % is to be read as an edge.
  bool takes_marked_row(const std::vector<std::string_view>& fields) {
    const auto has_weight = [&] {
      if (layout_.takes_marked && is_no_prose(layout_.body.delimiter, fields[layout_.target])) return true;
      return layout_.attribute ? fields[2].starts_with('{') : !layout_.weight || read_number(fields[*layout_.weight]);
    };
    const bool fits = count_fields(fields) == layout_.width && !fields[layout_.source].empty() &&
                      !fields[layout_.target].empty() && has_weight();
    if (fits && odd_.marked++ == 0) odd_.first_marked_line = rows_.line();
    if (fits && layout_.takes_marked) return true;
    ++odd_.comments;
    return false;
  }

  void check_shape(const std::vector<std::string_view>& fields) const {
    if (layout_.tag != '\0' && fields[0] != std::string_view(&layout_.tag, 1)) {
      throw RowError{
          fmt::format("expected an edge, which starts with '{}', and found {}", layout_.tag, shown(fields[0]))};
    }
    const std::size_t count = count_fields(fields);
    if (count == layout_.width) return;
    const char delimiter = layout_.body.delimiter;
    const bool may_be_counts = layout_.first_row.may_be_counts && std::ranges::equal(fields, layout_.first_row.fields);
    throw RowError{fmt::format("the row has {} field{} parted by {}, but line {} calls for {}. {}", count,
                               count == 1 ? "" : "s", delimiter_name(delimiter), layout_.model_line + 1, layout_.width,
                               layout_.vertices ? "Is the file cut short or damaged?"
                               : may_be_counts  ? "Mend the row, or give --header yes if it is a first row of counts"
                               : count > layout_.width ? fmt::format("Put double quotes round a label that holds {}",
                                                                     delimiter_name(delimiter))
                                                       : "Complete the row, or start it with #")};
  }

  std::uint32_t read_id(std::string_view field, VertexId last) const {
    std::uint64_t id = 0;
    const auto [end, status] = std::from_chars(field.data(), field.data() + field.size(), id);
    if (status != std::errc{} || end != field.data() + field.size() || id == 0 || id > last) {
      throw RowError{
          fmt::format("the id {} is out of range: the header declares vertices 1 to {}", shown(field), last)};
    }
    return static_cast<std::uint32_t>(id);
  }

  void read_row(const std::vector<std::string_view>& fields) {
    if (std::ranges::equal(fields, layout_.header)) {
      ++odd_.headers;
      return;
    }
    if (rows_.is_marked() && !takes_marked_row(fields)) return;
    check_shape(fields);
    if (layout_.frequency && read_number(fields[*layout_.frequency]) == 0) {
      ++odd_.zero_frequency;
      return;
    }
    const std::string_view source = fields[layout_.source];
    const std::string_view target = fields[layout_.target];
    if (!layout_.vertices) {
      add_labels(source, target);
    } else if (layout_.bipartite) {
      const std::string row = std::to_string(read_id(source, layout_.left_vertices));
      add_labels(row, std::to_string(read_id(target, *layout_.vertices - layout_.left_vertices)));
    } else {
      numbers_.push_back({read_id(source, *layout_.vertices) - 1, read_id(target, *layout_.vertices) - 1});
    }
    try {
      if (layout_.weight) add_weight(fields[*layout_.weight]);
    } catch (RowError& error) {
      error.problem = fmt::format("in the edge from {} to {}, {}", shown(source), shown(target), error.problem);
      throw;
    }
    if (layout_.type && bare_name(fields[*layout_.type]) != (layout_.directed ? "directed" : "undirected")) {
      throw RowError{fmt::format("this edge's type is {}, unlike the first. Give --directed or --undirected",
                                 shown(fields[*layout_.type]))};
    }
    if (layout_.change && read_number(fields[*layout_.change]).value_or(0) < 0) {
      throw RowError{
          "in KONECT's dynamic networks, -1 removes an edge, and Alhena does not replay such changes. Keep the rows of "
          "the edges that remain, or give --columns 1,2 to read every row as an edge"};
    }
  }

  void add_weight(std::string_view field) {
    if (layout_.attribute) {
      const std::optional<std::string_view> value = find_attribute(field, *layout_.attribute);
      has_attribute_ |= value.has_value();
      field = value.value_or("1");  // as networkx's algorithms take it
    }
    weights_.push_back(
        read_weight(field, layout_.mark, layout_.vertices ? "" : ". Mend it, or give --unweighted or --columns"));
  }

  void add_labels(std::string_view source, std::string_view target) {
    check_label(source, "source");
    check_label(target, "target");
    if (!has_words_) {
      const std::uint64_t from = plain_count(source).value_or(kLargestNumber + 1);
      const std::uint64_t to = plain_count(target).value_or(kLargestNumber + 1);
      if (std::max(from, to) <= kLargestNumber) {
        numbers_.push_back({static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)});
        return;
      }
      append_numbers(numbers_, words_);
      has_words_ = true;
    }
    if (layout_.bipartite) {
      words_.append(std::string("L").append(source));
      words_.append(std::string("R").append(target));
    } else {
      words_.append(source);
      words_.append(target);
    }
  }

  RowReader& rows_;
  const TextLayout& layout_;
  std::vector<StoredEdge> numbers_;
  Labels words_;  // every end so far, once some label is not a number of 32 bits
  bool has_words_ = false;
  std::vector<Weight> weights_;
  bool has_attribute_ = false;
  OddRows odd_;
};

}  // namespace

void EdgeChunk::encode(LabelDictionary& dictionary) {
  if (is_coded) return;
  Labels ends;
  append_numbers(edges, ends);
  edges = dictionary.encode(ends);
  is_coded = true;
}

std::unique_ptr<EdgeChunk> parse_edges(RowReader& rows, const TextLayout& layout, LabelDictionary& dictionary) {
  try {
    return EdgeParser(rows, layout).parse(dictionary);
  } catch (RowError& error) {
    if (!layout.suspicion.empty()) error.problem += ". " + layout.suspicion;
    throw;
  }
}

}  // namespace alhena::detail
