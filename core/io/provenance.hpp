// How a graph was made, as its maker recorded it. Alhena's file keeps this, and converting carries it along.
#pragma once

#include <string>
#include <vector>

namespace alhena {

struct Provenance {
  // For people to read, such as "events" and "6,556". Neither holds a zero byte, or a path.
  struct Fact {
    std::string name;
    std::string value;
    friend bool operator==(const Fact&, const Fact&) = default;
  };

  std::vector<Fact> facts;             // in the order to show them
  bool weights_are_strengths = false;  // a greater weight is a closer tie, and not a longer way
};

}  // namespace alhena
