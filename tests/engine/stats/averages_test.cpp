#include "engine/stats/averages.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <vector>

namespace recna {
namespace {

RC_GTEST_PROP(WeightedMedian, IsTheMiddleOfTheValuesRepeatedByWeight, ()) {
  std::vector<WeightedValue> values(*rc::gen::inRange(1, 30));
  std::vector<double> repeated;
  for (WeightedValue& value : values) {
    value = {1.0 * *rc::gen::inRange(-9, 9), 1.0 * *rc::gen::inRange(1, 9)};
    repeated.insert(repeated.end(), static_cast<std::size_t>(value.weight), value.value);
  }
  std::ranges::sort(repeated);
  const double middle = repeated[(repeated.size() - 1) / 2];
  RC_ASSERT(weighted_median(values) == middle);
  RC_ASSERT(balanced_median(values) == (middle + repeated[repeated.size() / 2]) / 2);
}

TEST(Quantile, InterpolatesBetweenRanks) {
  std::vector<float> values{8, 1, 4, 2};
  EXPECT_EQ(quantile(values, 0), 1);
  EXPECT_EQ(quantile(values, 0.5), 3);
  EXPECT_NEAR(quantile(values, 0.95), 7.4, 1e-12);
  EXPECT_EQ(quantile(values, 1), 8);
}

}  // namespace
}  // namespace recna
