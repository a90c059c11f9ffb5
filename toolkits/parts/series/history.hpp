// Each developer's and repository's last value, shared among the ranks by a hash of who it is. That is its numeric id,
// or else its name in any letter case; a name joins the id that has borne it, if exactly one has.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::app::detail {

struct Past {
  double value = 0;
  std::uint32_t month = 0;
  std::uint64_t serial = 0;  // stays the same through every change of name; 0 only in an empty Past
};

// Everything here is collective.
class History {
 public:
  explicit History(Communicator communicator) : communicator_(std::move(communicator)) {}

  // The past of each of this rank's vertices, which have kinds, in the month of this number. Their ids are 0 where they
  // have none. A newcomer has a serial, and a value of 0.
  std::vector<Past> recall(const alhena::detail::VertexTable& vertices, std::span<const std::uint64_t> github_ids,
                           std::uint32_t number);

  // Keeps a past for each vertex of the last recall.
  void remember(std::span<const Past> pasts);

 private:
  std::vector<Past> take(const std::vector<std::uint64_t>& keys);

  Communicator communicator_;
  std::unordered_map<std::uint64_t, std::uint64_t> bearers_;  // by a name's key: the id, or a mark for several
  std::unordered_map<std::uint64_t, Past> pasts_;             // by an id's key, or a name's
  std::vector<std::uint64_t> recalled_;                       // keys
};

}  // namespace alhena::app::detail
