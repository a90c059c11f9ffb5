// The small text file that describes a checkpoint, and whose arrival commits it. docs/checkpoints.md is the
// specification.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

struct Manifest {
  // Whose it is. These are only ever compared and shown.
  std::string program;
  std::vector<std::string> settings;
  std::string graph;
  std::string state;  // the sizes of the loop's arrays and values

  std::uint64_t loop = 0;
  std::uint64_t round = 0;
  double done = -1;
  std::string values;            // the bytes of the loop's plain values, end to end
  std::uint64_t key = 0;         // random; it seeds the parts' checksums, so that no other checkpoint's part passes
  std::vector<VertexId> bounds;  // where each part's vertices start, and then their count
};

std::string format_manifest(const Manifest& manifest);

// Nothing if the text is damaged. Throws JobError, naming `path`, if it is sound but of another version.
std::optional<Manifest> parse_manifest(const std::string& text, const std::string& path);

}  // namespace alhena::detail
