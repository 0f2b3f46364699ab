#include "engine/stats/averages.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace recna {
namespace {

double total_weight(std::span<const WeightedValue> values) {
  double total = 0;
  for (const WeightedValue& value : values) total += value.weight;
  return total;
}

/// Puts the median after all lesser values and before all greater ones, and returns its index.
std::size_t select_median(std::span<WeightedValue> all) {
  double wanted = total_weight(all) / 2;
  std::span<WeightedValue> values = all;
  while (values.size() > 1) {
    const std::size_t half = values.size() / 2;
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(half), {}, &WeightedValue::value);
    const double below = total_weight(values.first(half));
    values = below >= wanted ? values.first(half) : values.subspan(half);
    if (below < wanted) wanted -= below;
  }
  return values.data() - all.data();
}

}  // namespace

double weighted_median(std::span<WeightedValue> values) {
  return values.empty() ? std::numeric_limits<double>::quiet_NaN() : values[select_median(values)].value;
}

double balanced_median(std::span<WeightedValue> values) {
  if (values.size() < 2) return weighted_median(values);
  const std::size_t middle = select_median(values);
  const auto above = values.subspan(middle + 1);
  if (2 * total_weight(above) < total_weight(values)) return values[middle].value;
  return (values[middle].value + std::ranges::min(above, {}, &WeightedValue::value).value) / 2;
}

double weighted_mean(std::span<const WeightedValue> values) {
  double sum = 0;
  for (const WeightedValue& each : values) sum += each.value * each.weight;
  return sum / total_weight(values);
}

double quantile(std::span<float> values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::ranges::nth_element(values, below);
  if (place == std::floor(place)) return *below;
  return *below + (place - std::floor(place)) * (double{*std::min_element(below + 1, values.end())} - *below);
}

}  // namespace recna
