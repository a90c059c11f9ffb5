// The record, in the output folder, of what each result was made from. It lets a rerun skip what is up to date.
//
// After the line "alhena batch 1", a result is a line of eight numbers and a line feed: hashes of its name and of the
// recipe, then the fingerprints of the graph and of the result. A later line replaces an earlier one, and one that is
// damaged only costs its graph another run.
#pragma once

#include <cstdint>
#include <fstream>
#include <map>
#include <string>
#include <string_view>

namespace alhena::app::detail {

std::uint64_t hash_text(std::string_view text);

// Tells whether a file has changed, mostly without reading it.
struct Fingerprint {
  std::uint64_t bytes = 0;
  std::uint64_t times = 0;    // a hash of when its content and its inode last changed
  std::uint64_t content = 0;  // a hash
};

// Reads the whole file. Throws Error.
Fingerprint fingerprint_of(const std::string& path);

// For one rank. A result is known by the last part of its path.
class Ledger {
 public:
  static std::string path_in(const std::string& folder) { return folder + "/.alhena-batch"; }

  // `recipe` is a hash of all that shapes a result, but for the graph. Throws Error if a newer version wrote the
  // record.
  Ledger(const std::string& folder, std::uint64_t recipe);

  bool lists(const std::string& result) const;

  // Whether the result is as it was written, by this recipe, from a graph with the same bytes as this one.
  bool is_current(const std::string& graph, const std::string& result);

  // Saves what is known so far, and must come before `add`. Both throw Error.
  void open();
  void add(const std::string& result, Fingerprint of_graph, Fingerprint of_result);

 private:
  struct Entry {
    std::uint64_t recipe = 0;
    Fingerprint graph;
    Fingerprint result;
  };
  static std::string line_of(std::uint64_t name, const Entry& entry);

  std::string path_;
  std::uint64_t recipe_;
  std::map<std::uint64_t, Entry> entries_;
  std::ofstream file_;
};

}  // namespace alhena::app::detail
