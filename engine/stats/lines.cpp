#include "engine/stats/lines.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace recna {
namespace {

struct Spread {
  double weight = 0;
  double mean = 0;
  double squares = 0;
};

Spread spread_of(std::span<const double> values, std::span<const double> weights) {
  Spread spread;
  for (std::size_t i = 0; i < values.size(); ++i) {
    spread.weight += weights[i];
    spread.mean += weights[i] * values[i];
  }
  spread.mean /= spread.weight;
  for (std::size_t i = 0; i < values.size(); ++i) {
    spread.squares += weights[i] * (values[i] - spread.mean) * (values[i] - spread.mean);
  }
  return spread;
}

Line weighted_line(std::span<const double> x, std::span<const double> y, std::span<const double> weights) {
  const Spread along = spread_of(x, weights);
  const double mean = spread_of(y, weights).mean;
  double products = 0;
  for (std::size_t i = 0; i < x.size(); ++i) products += weights[i] * (x[i] - along.mean) * (y[i] - mean);
  const double slope = along.squares > 0 ? products / along.squares : 0;
  return {mean - slope * along.mean, slope};
}

/// The median absolute residual as a standard deviation, without the smallest, which the fit can make 0.
double residual_scale(std::vector<double> residuals) {
  std::ranges::sort(residuals);
  return (residuals[residuals.size() / 2] + residuals[(residuals.size() + 1) / 2]) / 2 / 0.6745;
}

bool settled(double before, double after) {
  return std::abs(after - before) <= 1.5e-8 * std::max(std::abs(before), std::abs(after));
}

}  // namespace

Line least_squares_line(std::span<const double> x, std::span<const double> y) {
  return weighted_line(x, y, std::vector<double>(x.size(), 1.0));
}

Line robust_line(std::span<const double> x, std::span<const double> y) {
  std::vector<double> weights(x.size(), 1.0);
  Line line = weighted_line(x, y, weights);
  const Spread along = spread_of(x, weights);
  // If most points lie exactly on the line, its scale is 0; the others must still be weighed against something.
  const double least_scale = 1e-6 * std::sqrt(spread_of(y, weights).squares / along.weight);
  if (x.size() < 3 || least_scale == 0) return line;

  std::vector<double> residuals(x.size());
  for (int round = 0; round < 50; ++round) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double offset = x[i] - along.mean;
      const double leverage = 1 / along.weight + (along.squares > 0 ? offset * offset / along.squares : 0);
      residuals[i] = std::abs(y[i] - line(x[i])) / std::sqrt(1 - std::min(leverage, 0.9999));
    }
    const double reach = 4.685 * std::max(residual_scale(residuals), least_scale);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double inside = std::max(0.0, 1 - (residuals[i] / reach) * (residuals[i] / reach));
      weights[i] = inside * inside;
    }
    const Line before = std::exchange(line, weighted_line(x, y, weights));
    if (settled(before.intercept, line.intercept) && settled(before.slope, line.slope)) break;
  }
  return line;
}

}  // namespace recna
