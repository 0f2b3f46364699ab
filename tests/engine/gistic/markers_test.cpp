#include "engine/gistic/markers.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace recna::gistic {
namespace {

TEST(Markers, TheSearchWithoutBranchesFindsThePartitionPoint) {
  for (int size = 0; size < 40; ++size) {
    std::vector<int> values(size);
    std::iota(values.begin(), values.end(), 0);
    for (int limit = 0; limit <= size; ++limit) {
      const auto below = [limit](int value) { return value < limit; };
      ASSERT_EQ(first_not(values.begin(), values.end(), below), std::ranges::partition_point(values, below));
    }
  }
}

}  // namespace
}  // namespace recna::gistic
