#include "alhena/core/graph/stored/list_check.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "alhena/core/base/vectors.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kLanes = 8;
using Lanes [[gnu::vector_size(kLanes * sizeof(std::uint32_t))]] = std::uint32_t;

// In place, for a place or for lanes of them. No two places have the same hash.
template <class Bits>
void hash(Bits& bits, EdgeEnd end) {
  bits = (bits + (end == EdgeEnd::source ? 0x7f4a7c15U : 0x2545f491U)) * 0x9e3779b1U;
  bits ^= bits >> 15;
}

// An odd number for each of up to kLanes weights.
template <std::size_t kWeightBytes>
void hash_weights(Lanes& hashes, const std::byte* weights, std::size_t count) {
  std::uint32_t words[kLanes * kWeightBytes / sizeof(std::uint32_t)]{};
  std::memcpy(words, weights, count * kWeightBytes);
  std::memcpy(&hashes, words, sizeof hashes);
  if constexpr (kWeightBytes == sizeof(double)) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) hashes[lane] = words[2 * lane] + 3 * words[2 * lane + 1];
  }
  hashes = 2 * (hashes ^ hashes >> 16) + 1;  // a whole number's low bits are all 0
}

std::uint32_t sum_of(const Lanes& lanes) {
  std::uint32_t sum = 0;
  for (std::size_t lane = 0; lane < kLanes; ++lane) sum += lanes[lane];
  return sum;
}

// Goes through the entries with no regard to lists. It leaves running totals of their hashes in `totals`, lane by lane,
// so that the kLanes from totals[i] on add up to the hashes of all entries before the i-th.
template <std::size_t kWeightBytes>
ListTally tally_entries(const ListPiece& piece, std::size_t count, EdgeEnd far_end, std::uint32_t* totals) {
  Lanes named{}, total{}, largest{};
  std::memcpy(totals, &total, sizeof total);
  const auto add = [&](std::size_t first, auto lanes) {
    Lanes far{};
    std::memcpy(&far, piece.neighbours + first, lanes * sizeof(std::uint32_t));
    largest = largest > far ? largest : far;
    hash(far, far_end);
    for (std::size_t lane = lanes; lane < kLanes; ++lane) far[lane] = 0;
    named += far;
    if constexpr (kWeightBytes > 0) {
      Lanes weights;
      hash_weights<kWeightBytes>(weights, piece.weights + first * kWeightBytes, lanes);
      far *= weights;
    }
    total += far;
    std::memcpy(totals + first + kLanes, &total, sizeof total);
  };
  std::size_t first = 0;
  for (; first + kLanes <= count; first += kLanes) add(first, std::integral_constant<std::size_t, kLanes>{});
  add(first, count - first);
  ListTally tally{.neighbours = sum_of(named)};
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    tally.largest_neighbour = std::max(tally.largest_neighbour, largest[lane]);
  return tally;
}

// No branch depends on a list's length: most are short, and a mispredicted branch would cost as much as their entries.
template <std::size_t kWeightBytes>
ListTally tally_piece(const ListPiece& piece, EdgeEnd far_end, std::uint32_t* totals) {
  const std::uint32_t* const neighbours = piece.neighbours;
  const EdgeCount start = piece.offsets.front();
  const std::size_t count = piece.offsets.back() - start;
  ListTally tally = tally_entries<kWeightBytes>(piece, count, far_end, totals);

  std::uint32_t descents = 0;  // less those from one list to the next
  for (std::size_t i = 1; i < count; ++i) descents += neighbours[i - 1] > neighbours[i] ? 1 : 0;
  Lanes edges{}, before{};
  std::size_t begin = 0;
  std::uint32_t place = piece.first_place;
  for (const EdgeCount offset : piece.offsets.subspan(1)) {
    const std::size_t end = offset - start;
    std::uint32_t near = place++;
    hash(near, far_end == EdgeEnd::source ? EdgeEnd::target : EdgeEnd::source);
    Lanes after;
    std::memcpy(&after, totals + end, sizeof after);
    edges += near * (after - before);
    const std::size_t last = end - static_cast<std::size_t>(end > begin);
    if (end < count) descents -= static_cast<std::uint32_t>(neighbours[last] > neighbours[end]);
    before = after;
    begin = end;
  }
  tally.edges = sum_of(edges);
  tally.is_sorted = descents == 0;
  return tally;
}

}  // namespace

ListTally ListTally::operator+(const ListTally& other) const {
  return {neighbours + other.neighbours, edges + other.edges, std::max(largest_neighbour, other.largest_neighbour),
          is_sorted && other.is_sorted};
}

ListTally tally_lists(const ListPiece& piece, EdgeEnd far_end, HostArray<std::uint32_t>& room) {
  const std::size_t count = piece.offsets.back() - piece.offsets.front();
  if (room.size() < count + 2 * kLanes) room = HostArray<std::uint32_t>(count + count / 2 + 2 * kLanes);
  return with_wide_vectors(kAnyVectorBits, [&piece, far_end, totals = room.data()] {
    const ListPiece local = piece;  // nothing can alias it
    switch (local.weight_bytes) {
      case 0: return tally_piece<0>(local, far_end, totals);
      case sizeof(float): return tally_piece<sizeof(float)>(local, far_end, totals);
      default: return tally_piece<sizeof(double)>(local, far_end, totals);
    }
  });
}

std::uint32_t tally_degrees(std::span<const std::uint32_t> degrees, std::uint32_t first_place, EdgeEnd far_end) {
  return with_wide_vectors(kAnyVectorBits, [=] {
    std::uint32_t sum = 0;
    std::uint32_t place = first_place;
    for (const std::uint32_t degree : degrees) {
      std::uint32_t far = place++;
      hash(far, far_end);
      sum += degree * far;
    }
    return sum;
  });
}

EdgeCount count_loops(const ListPiece& piece) {
  EdgeCount loops = 0;
  for (std::size_t list = 0; list + 1 < piece.offsets.size(); ++list) {
    const std::size_t place = piece.first_place + list;
    const std::uint32_t* at = piece.neighbours + (piece.offsets[list] - piece.offsets[0]);
    const std::uint32_t* const end = piece.neighbours + (piece.offsets[list + 1] - piece.offsets[0]);
    for (auto left = end - at; left > 1; left -= left / 2) at += at[left / 2 - 1] < place ? left / 2 : 0;
    for (; at != end && *at == place; ++at) ++loops;
  }
  return loops;
}

}  // namespace alhena::detail
