#include "engine/gistic/significance.hpp"

#include "engine/stats/fdr.hpp"
#include "engine/stats/portable_math.hpp"

namespace recna::gistic {
namespace {

/// The original's p is 0 where it underflows, and where the null has no mass.
void underflow(std::vector<double>& ln_tail, std::size_t bins) {
  constexpr double ln_zero = -std::numeric_limits<double>::infinity();
  const double ln_least = portable::log(std::numeric_limits<double>::denorm_min());
  std::ranges::replace_if(
      ln_tail, [ln_least](double value) { return value < ln_least; }, ln_zero);
  ln_tail.resize(bins, ln_zero);
}

}  // namespace

std::vector<double> exact_null(const WindowMaxima& maxima, NullRequest request, const Settings& settings) {
  std::vector<double> ln_tail = ln_tail_of_sum(maxima.histograms(request.size), request.bins);
  if (settings.original_quirks) underflow(ln_tail, request.bins);
  return ln_tail;
}

Significance test_markers(const Scores& scores, const Profile& g, const Markers& markers, const Settings& settings) {
  const ScoreScale& scale = scores.scale;
  const double highest = std::ranges::max(mean_profile(scores.background, markers), {}, &Run::value).value;
  const WindowMaxima maxima = window_maxima(scores.background, scale, markers, 1);
  Significance result;
  result.null = {scale.bin_width(), exact_null(maxima, {1, scale.bins_for(highest)}, settings)};

  // A marker's p depends on its bin alone, and there are far fewer bins than runs.
  const std::vector<double>& ln_p = result.null.ln_tail;
  std::vector<double> markers_in_bin(ln_p.size());
  for (const Run& run : g) markers_in_bin[std::min(scale.bin(run.value), ln_p.size() - 1)] += run.size();
  const std::vector<double> ln_q = ln_benjamini_hochberg(ln_p, markers_in_bin);

  result.rows.reserve(g.size());
  for (const Run& run : g) result.rows.push_back({run.first, run.last, run.value, at_bin(ln_q, scale.bin(run.value))});
  result.threshold = threshold_of(result.rows, portable::log(settings.fdr));
  return result;
}

}  // namespace recna::gistic
