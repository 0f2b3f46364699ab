#include "io/text/matrix_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/tasks/parallel_for.hpp"

namespace recna::io {
namespace {

constexpr std::size_t most_screened_rows = 256;
constexpr std::size_t fewest_for_a_median = 5;
constexpr std::size_t fewest_for_a_shape = 20;

/// A sample may lie far from the others all over an amplicon, and a little off all over a few chromosomes.
constexpr Position longest_amplicon = 2e7;
constexpr Position genome_wide = 1e9;

struct ColumnShape {
  float median = NAN;
  bool counts = false;   ///< Whole numbers, of which no two are equal.
  bool like_gc = false;  ///< Shares, gathered a little under a half.
};

ColumnShape shape_of(std::span<const float> sorted) {
  if (sorted.size() < fewest_for_a_median) return {};
  const float median = sorted[sorted.size() / 2];
  if (sorted.size() < fewest_for_a_shape) return {median};
  const auto is_whole = [](float value) { return value == std::floor(value); };
  const std::size_t tail = sorted.size() / 20;
  return {.median = median,
          .counts = std::ranges::all_of(sorted, is_whole) && std::ranges::adjacent_find(sorted) == sorted.end(),
          .like_gc = median > 0.35 && median < 0.55 && sorted.front() >= 0 && sorted.back() <= 1 &&
                     sorted[tail] > 0.2 && sorted[sorted.size() - 1 - tail] < 0.8};
}

/// The samples' median: 0 in logarithms, 1 in ratios, 2 in copies. A low one, since all but GC lie higher.
float usual_level(std::span<const ColumnShape> shapes) {
  const bool gc_is_rare = 2 * std::ranges::count(shapes, true, &ColumnShape::like_gc) <= std::ssize(shapes);
  std::vector<float> medians;
  for (const ColumnShape& shape : shapes) {
    if (!std::isnan(shape.median) && !(shape.like_gc && gc_is_rare)) medians.push_back(shape.median);
  }
  std::ranges::sort(medians);
  return medians.empty() ? 0 : std::max(0.0F, medians[medians.size() / 4]);
}

Position bases_spanned(std::span<const Interval> probes) {
  Position bases = 0;
  for (std::size_t i = 1; i < probes.size(); ++i) {
    if (probes[i].chrom == probes[i - 1].chrom) bases += probes[i].start - probes[i - 1].start;
  }
  return bases;
}

std::string objection_to(const ColumnShape& shape, float usual, Position spanned) {
  if (shape.counts) return "its values are whole numbers that never repeat, like a counter's or positions";
  // 16-fold in log2 ratios, 8-fold in ratios, 12 copies.
  const float highest = (4 + 4 * usual) * (spanned > longest_amplicon ? 1.0F : 25.0F);
  if (shape.median > highest) {
    return fmt::format("its values lie around {:.3g}, and the samples' around {:.2g}", shape.median, usual);
  }
  if (shape.like_gc && spanned > genome_wide && (usual < 0.2 || usual > 0.8)) {
    return fmt::format(
        "its values lie around {:.2g} all over the genome, like shares of GC, and the samples' around {:.2g}",
        shape.median, usual);
  }
  return "";
}

}  // namespace

void MatrixScreen::add_row(std::span<const float> values) {
  if (rows_++ % stride_ != 0) return;
  kept_.emplace_back(values.begin(), values.end());
  if (kept_.size() < most_screened_rows) return;
  for (std::size_t row = 1; 2 * row < kept_.size(); ++row) kept_[row] = std::move(kept_[2 * row]);
  kept_.resize(kept_.size() / 2);
  stride_ *= 2;
}

std::vector<float> MatrixScreen::sorted_values(std::size_t column) const {
  std::vector<float> values;
  for (const std::vector<float>& row : kept_) {
    if (!std::isnan(row[column])) values.push_back(row[column]);
  }
  std::ranges::sort(values);
  return values;
}

std::vector<std::string> MatrixScreen::objections(std::span<const Interval> probes) const {
  const auto shapes = parallel_map(columns_, [&](std::size_t column) { return shape_of(sorted_values(column)); });
  const float usual = usual_level(shapes);
  const Position spanned = bases_spanned(probes);
  std::vector<std::string> all;
  for (const ColumnShape& shape : shapes) all.push_back(objection_to(shape, usual, spanned));
  return all;
}

}  // namespace recna::io
