#pragma once

#include <span>

namespace recna {

struct Line {
  double intercept = 0;
  double slope = 0;

  double operator()(double x) const { return intercept + slope * x; }
};

/// The ordinary fit; level if all x are the same.
[[nodiscard]] Line least_squares_line(std::span<const double> x, std::span<const double> y);

/// A straight line that outliers do not pull: reweighted least squares with Tukey's bisquare.
[[nodiscard]] Line robust_line(std::span<const double> x, std::span<const double> y);

}  // namespace recna
