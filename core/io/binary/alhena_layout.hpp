// The bytes of Alhena's graph file. docs/file-format.md is the specification.
//
//   Preamble, then for each section its bytes and their checksums, then Summary, SectionEntry..., Trailer
//
// The summary comes last so that a writer can stream.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "alhena/core/io/extra_section.hpp"

namespace alhena::detail {

static_assert(std::endian::native == std::endian::little, "graph files are little-endian, and are read in place");

namespace section {
// Version 1 holds edges.
inline constexpr std::string_view kEdges = "edges";                // a StoredEdge for each edge
inline constexpr std::string_view kFloatWeights = "weights.f32";   // a float for each edge, if all are exact
inline constexpr std::string_view kDoubleWeights = "weights.f64";  // else a double

// Version 2 holds lists. An undirected graph has only the outgoing ones.
struct ListNames {
  std::string_view degrees;     // 1, 2 or 4 bytes for each vertex, in id order
  std::string_view neighbours;  // the lists, end to end, in the order of places: a u32 place for each entry
  std::string_view weights;     // a float or a double for each entry
};
inline constexpr ListNames kOut{"out.degrees", "out.neighbours", "out.weights"};
inline constexpr ListNames kIn{"in.degrees", "in.neighbours", "in.weights"};
inline constexpr std::string_view kReversed = "out.reversed";  // a bit for each entry: written from its larger id
inline constexpr std::string_view kOrder = "order";            // of places: one of the next two texts
inline constexpr std::string_view kHubsFirst = "hubs first";
inline constexpr std::string_view kById = "by id";
inline constexpr std::string_view kFacts = "facts";                    // each name and value, and then a zero byte
inline constexpr std::string_view kWeightMeaning = "weights.meaning";  // the next text
inline constexpr std::string_view kStrengths = "strengths";

// Both versions.
inline constexpr std::string_view kLabelText = "labels.text";           // the labels, end to end
inline constexpr std::string_view kLabelEnds = "labels.ends";           // a u64 for each vertex: where its label ends
inline constexpr std::string_view kKindNames = "kinds.names";           // each name, and then a line feed
inline constexpr std::string_view kKinds = "kinds";                     // a u8 for each vertex
inline constexpr std::string_view kGitHubIds = "github.ids";            // a u64 for each vertex; 0 if it has none
inline constexpr std::string_view kGitHubPoints = "github.points";      // a double for each vertex
inline constexpr std::string_view kGitHubPeriod = "github.period";      // two u64: the first and last Unix time
inline constexpr std::string_view kGitHubStrength = "github.strength";  // "points" or "square root"
inline constexpr std::string_view kGitHubDiscussion = "github.discussion";  // a u8 for each edge
}  // namespace section

namespace alhena_layout {

using Magic = std::array<char, 8>;
inline constexpr Magic kMagic{'\x89', 'A', 'L', 'H', 'E', 'N', 'A', '\n'};
inline constexpr Magic kEndMagic{'\x89', 'A', 'L', 'H', 'E', 'N', 'D', '\n'};
inline constexpr std::uint32_t kVersion = 2;

struct Preamble {
  Magic magic = kMagic;
  std::uint32_t version = kVersion;
  std::uint32_t inverted_version = ~kVersion;  // tells damage from a newer version
};

struct Summary {
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;
  std::uint64_t first_label = 0;
  std::uint32_t directed = 1;
  std::uint32_t id_bytes = 4;
  std::uint32_t block_bytes = 1 << 12;  // small, so that a rank reads little beyond its runs
  std::uint32_t sections = 0;
};

struct SectionEntry {
  std::array<char, 32> name{};  // padded with zeros
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
  std::uint32_t essential = 0;  // 1: a reader that does not know the name must refuse the file
  Per per = Per::graph;
  std::uint16_t item_bytes = 0;  // unless it is for the whole graph
};

struct Trailer {
  std::uint64_t summary_offset = 0;
  std::uint64_t summary_checksum = 0;  // covers the section entries too
  Magic magic = kEndMagic;
};

static_assert(sizeof(Preamble) == 16 && sizeof(Summary) == 40 && sizeof(SectionEntry) == 56 && sizeof(Trailer) == 24);

// XXH3, seeded with the bytes' offset in the file, so that a block in the wrong place fails too.
std::uint64_t checksum(std::string_view bytes, std::uint64_t offset);

}  // namespace alhena_layout
}  // namespace alhena::detail
