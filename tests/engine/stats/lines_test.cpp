#include "engine/stats/lines.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace recna {
namespace {

TEST(RobustLine, IgnoresAnOutlier) {
  const std::vector<double> x{1, 2, 3, 4, 5, 6, 7, 8};
  const Line line = robust_line(x, std::vector<double>{3.01, 4.99, 7, 9.01, 60, 12.99, 15, 17});
  EXPECT_NEAR(line.slope, 2, 0.01);
  EXPECT_NEAR(line.intercept, 1, 0.02);
}

TEST(RobustLine, IsLevelWhereNothingVaries) {
  const std::vector<double> same{4, 4, 4, 4};
  EXPECT_DOUBLE_EQ(robust_line(same, std::vector<double>{1, 2, 2, 3})(10), 2);
  EXPECT_DOUBLE_EQ(robust_line(std::vector<double>{1, 2, 3, 4}, same)(10), 4);
}

}  // namespace
}  // namespace recna
