// The rows above an edge list's first edge: titles, and then perhaps a header.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/io/read_options.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {

// Column names as bare_name gives them. The likely ones are also plausible labels, or could name some other column.
struct Role {
  std::string_view sure;
  std::string_view likely;
};
inline constexpr Role kSource{
    "source src from",
    "sourceid srcid fromid sourcenode srcnode fromnode fromnodeid srcnid sourcevertex startid "
    "startnode node1 nodea vertex1 id1 user1 origin start sender follower parent u"};
inline constexpr Role kTarget{"target dst to dest destination tgt",
                              "targetid dstid toid destid targetnode dstnode tonode tonodeid dstnid targetvertex endid "
                              "endnode node2 nodeb vertex2 id2 user2 end receiver recipient followee followed child v"};
inline constexpr Role kWeight{"weight weights edgeweight", "wt wgt w"};

inline bool plays(std::string_view name, const Role& role) {
  return is_among(bare_name(name), role.sure) || is_among(bare_name(name), role.likely);
}

struct Heading {
  std::size_t rows = 0;
  bool has_names = false;    // the last of the rows names the columns
  bool may_repeat = false;   // a later copy of that row, as in files that were joined, cannot be an edge
  bool may_be_more = false;  // the next row is words that the sample never uses as labels
};

// Adds a warning for each guess. Throws JobError if no header has the columns that the options name.
Heading find_heading(const std::string& path, const Sample& sample, const ReadOptions& options,
                     std::vector<std::string>& warnings);

// The column with exactly that name, else with the same bare_name.
std::optional<std::size_t> find_column(const std::vector<std::string>& names, const std::string& name);

}  // namespace alhena::detail
