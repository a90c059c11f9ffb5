// The parallel passes behind a toolkit's printout, against plain loops.
#include <gmock/gmock.h>

#include <random>

#include "alhena/app/group_sizes.hpp"
#include "alhena/app/scan.hpp"
#include "tests/support/world.hpp"

namespace alhena::app::detail {
namespace {

constexpr VertexId kVertices = 200'003;

IdRange my_ids() { return alhena::detail::even_share(kVertices, test::world().rank(), test::world().size()); }

template <class T>
std::span<const T> mine(const std::vector<T>& all) {
  return std::span(all).subspan(my_ids().begin, my_ids().size());
}

TEST(Summary, FindsTheLeadersInLabelOrderOnATie) {
  std::mt19937 random;
  for (const bool is_rising : {false, true}) {
    std::vector<int> values(kVertices);
    std::vector<std::uint8_t> kinds(kVertices);
    std::vector<std::pair<int, VertexId>> sorted;
    for (VertexId id = 0; id < kVertices; ++id) {
      values[id] = static_cast<int>(is_rising ? id / 3 : random() % 5000) - 6000;
      kinds[id] = static_cast<std::uint8_t>(random() % 3);
      if (values[id] % 7 == 0) values[id] = std::numeric_limits<int>::max();  // which stands for infinity
      if (values[id] < std::numeric_limits<int>::max() && kinds[id] == 1) sorted.emplace_back(-values[id], id);
    }
    std::ranges::sort(sorted);
    for (const std::size_t wanted : {0, 1, 10, 1000, 300'000}) {
      auto [leaders, count] = scan(my_ids(), mine(values), wanted, {.kinds = mine(kinds), .kind = 1});
      EXPECT_EQ(test::world().sum(count), sorted.size());
      std::vector<std::pair<int, VertexId>> found;
      for (const auto [value, id] : leaders.gather(test::world())) found.emplace_back(static_cast<int>(-value), id);
      EXPECT_TRUE(std::ranges::equal(found, std::span(sorted).first(std::min(wanted, sorted.size())))) << wanted;
    }
  }
}

// A group's name need not be among its members, as after label propagation.
TEST(Summary, CountsEachGroupsVertices) {
  std::mt19937 random;
  for (const VertexId names : {VertexId{1}, VertexId{3}, VertexId{500}, kVertices}) {
    std::vector<VertexId> groups(kVertices);
    std::vector<std::uint32_t> expected(kVertices);
    for (VertexId id = 0; id < kVertices; ++id) {
      const bool is_alone = id > kVertices - 40'000 || random() % 3 == 0;
      ++expected[groups[id] = is_alone ? id : random() % names * 7919 % kVertices];
    }
    EXPECT_TRUE(all_values(test::world(), group_sizes(test::world(), my_ids(), mine(groups))) == expected) << names;
  }
}

}  // namespace
}  // namespace alhena::app::detail
