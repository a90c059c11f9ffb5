#include "alhena/core/cpu/listing.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace alhena::detail {
namespace {

// For each byte, the places of its bits, and how many.
struct BitPlaces {
  alignas(64) std::array<std::array<std::uint32_t, 8>, 256> places{};
  std::array<std::uint8_t, 256> counts{};

  constexpr BitPlaces() {
    for (unsigned byte = 0; byte < counts.size(); ++byte) {
      for (unsigned bits = byte; bits != 0; bits &= bits - 1) places[byte][counts[byte]++] = std::countr_zero(bits);
    }
  }
};
constexpr BitPlaces kBitPlaces;

inline Vertex* list_byte(std::uint64_t byte, std::uint32_t first, Vertex* room) {
  using Four = std::uint32_t __attribute__((vector_size(16)));
  for (std::size_t half = 0; half < 8; half += 4) {
    Four four;
    std::memcpy(&four, &kBitPlaces.places[byte][half], sizeof four);
    four += first;
    std::memcpy(static_cast<void*>(room + half), &four, sizeof four);
  }
  return room + kBitPlaces.counts[byte];
}

}  // namespace

std::size_t take_set_bits(std::span<std::uint64_t> words, std::uint32_t first, Vertex* room) {
  Vertex* end = room;
  for (std::uint64_t& word : words) {
    if (const std::uint64_t bits = std::exchange(word, 0); bits != 0) {
      for (unsigned shift = 0; shift < 64; shift += 8) end = list_byte(bits >> shift & 0xff, first + shift, end);
    }
    first += 64;
  }
  return end - room;
}

std::size_t list_flagged(std::span<const std::uint8_t> flags, std::uint32_t first, Vertex* room) {
  Vertex* end = room;
  for (std::uint32_t i = 0; i < flags.size(); i += 8) end = list_byte(bits_of_eight(&flags[i]), first + i, end);
  return end - room;
}

}  // namespace alhena::detail
