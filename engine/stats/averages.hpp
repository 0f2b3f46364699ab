#pragma once

#include <span>

namespace recna {

/// A value, and the length of genome or the number of probes that have it.
struct WeightedValue {
  double value = 0;
  double weight = 1;
};

/// The least value with half of the weight at or below it; NaN if there are none. Reorders `values`.
[[nodiscard]] double weighted_median(std::span<WeightedValue> values);

/// The same, but halfway to the next value where the weight splits evenly, as for the plain median of an even count.
[[nodiscard]] double balanced_median(std::span<WeightedValue> values);

/// Summed from left to right.
[[nodiscard]] double weighted_mean(std::span<const WeightedValue> values);

/// The value below which this share of them lie, interpolated as by R's `quantile`. There is at least one. Reorders
/// them.
[[nodiscard]] double quantile(std::span<float> values, double share);

}  // namespace recna
