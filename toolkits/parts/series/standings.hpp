// Who stood where in each of a series of periods. Only the root keeps this.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "alhena/app/console.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::app::detail {

// A vertex of one period.
struct Sighting {
  std::uint64_t serial;  // the same in every period, through any change of name
  std::uint64_t id;      // from elsewhere, or 0 for none
  double value;          // infinity for none
};

class Standings {
 public:
  struct Party {
    std::string name;      // its latest
    std::uint64_t id = 0;  // its latest but for 0
  };
  struct Entry {
    std::size_t party;
    double value;
  };
  struct Period {
    std::string name;
    bool is_warming_up = false;
    std::vector<std::vector<Entry>> kinds;  // each from its leader down; empty if the period has no graph

    std::span<const Entry> of(std::size_t kind) const;
  };

  // Without `keeps_all`, it keeps enough of each period for a page.
  Standings(Communicator communicator, bool are_distances, bool keeps_all)
      : communicator_(std::move(communicator)), are_distances_(are_distances), keeps_all_(keeps_all) {}

  void begin_period(std::string name, bool is_warming_up = false) {
    periods_.push_back({std::move(name), is_warming_up});
  }

  // Fills the period, with a sighting for each of this rank's vertices. Ties go to the smallest label. Collective.
  void add(const alhena::detail::VertexTable& vertices, std::span<const Sighting> sightings);

  // One row for each vertex of each period, in the format that the name chooses. Collective, and throws JobError.
  void write(const std::string& path, Console& console) const;

  bool are_distances() const { return are_distances_; }
  const std::vector<std::string>& kind_names() const { return kind_names_; }  // an empty one for vertices of no kind
  const std::vector<Party>& parties() const { return parties_; }
  const std::vector<Period>& periods() const { return periods_; }

 private:
  std::size_t number_of_kind(const std::string& name);
  std::size_t note_party(const Sighting& sighting, std::string name);

  Communicator communicator_;
  bool are_distances_;
  bool keeps_all_;
  std::vector<std::string> kind_names_;
  std::vector<Party> parties_;
  std::unordered_map<std::uint64_t, std::size_t> party_of_serial_;
  std::vector<Period> periods_;
};

// Throws the Error that Standings::write would begin with.
void check_series_file(const std::string& path);

}  // namespace alhena::app::detail
