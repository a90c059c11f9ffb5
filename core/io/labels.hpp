// What users call their vertices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/base/types.hpp"

namespace alhena {

// The labels of a run of vertex ids.
class Labels {
 public:
  // Vertices with no names of their own: id i is labelled with the number i + first_label.
  static Labels numbered(IdRange ids, std::uint64_t first_label = 0);

  // An empty run that starts at `first_id`, for `append`.
  explicit Labels(VertexId first_id = 0) : ids_{first_id, first_id} {}
  void append(std::string_view label);

  IdRange ids() const { return ids_; }
  bool is_numbered() const { return numbered_; }

  // `id` lies in ids().
  std::string operator[](VertexId id) const;

  // The same with no copy, for labels that are not numbered.
  std::string_view view(VertexId id) const;

  // The label of id 0, for labels that are numbered.
  std::uint64_t first_label() const { return first_label_; }

 private:
  IdRange ids_;
  bool numbered_ = false;
  std::uint64_t first_label_ = 0;
  std::string text_;
  std::vector<std::size_t> ends_;
};

namespace detail {

// All that a file says about a run of vertices, for showing results.
struct VertexTable {
  Labels labels;
  std::vector<std::string> kind_names;  // in a bipartite graph, such as "developers" and "repositories"; else empty
  std::vector<std::uint8_t> kinds;      // if there are kind names: for each vertex of the run, an index into them
};

}  // namespace detail
}  // namespace alhena
