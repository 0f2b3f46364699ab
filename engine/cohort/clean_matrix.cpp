#include "engine/cohort/clean_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "engine/base/error.hpp"
#include "engine/stats/averages.hpp"

namespace recna {
namespace {

/// The row with each repeated probe's mean at its first place. It lies in `copy` if anything had to change.
std::span<const float> average_repeats(std::span<const float> row, std::span<const std::int32_t> repeats,
                                       std::vector<float>& copy) {
  if (repeats.empty()) return row;
  copy.assign(row.begin(), row.end());
  for (std::size_t i = 0; i < repeats.size();) {
    const std::int32_t first = repeats[i] - 1;
    std::int32_t end = first + 1;
    for (; i < repeats.size() && repeats[i] == end; ++i) ++end;
    double sum = 0;
    double measured = 0;
    for (const float value : row.subspan(first, end - first)) {
      if (std::isnan(value)) continue;
      sum += value;
      ++measured;
    }
    if (measured > 0) copy[first] = static_cast<float>(sum / measured);
  }
  return copy;
}

/// The sample's median where it is measured.
float measured_median(std::span<const float> row) {
  std::vector<float> values(row.begin(), row.end());
  std::erase_if(values, [](float value) { return std::isnan(value); });
  return values.empty() ? 0 : static_cast<float>(quantile(values, 0.5));
}

struct Survey {
  std::vector<std::int32_t> missing;  ///< At each probe.
  std::vector<float> extreme;         ///< Each probe's greatest absolute value.
};

Survey survey(const ProbeMatrix& matrix) {
  const std::size_t size = matrix.probes.size();
  Survey found{std::vector<std::int32_t>(size), std::vector<float>(size)};
  std::mutex mutex;
  matrix.for_each_sample([&](std::size_t /*sample*/, std::span<const float> raw) {
    std::vector<float> copy;
    const float* row = average_repeats(raw, matrix.repeats, copy).data();
    std::int32_t* missing = found.missing.data();
    float* extreme = found.extreme.data();
    const std::scoped_lock lock(mutex);
#pragma omp simd
    for (std::size_t probe = 0; probe < size; ++probe) {
      const float distance = std::abs(row[probe]);
      missing[probe] += std::isnan(distance) ? 1 : 0;
      extreme[probe] = distance > extreme[probe] ? distance : extreme[probe];
    }
  });
  return found;
}

}  // namespace

CleanMatrix::CleanMatrix(const ProbeMatrix& matrix, const Genome& genome, const MatrixRules& rules)
    : matrix_(matrix), centre_(rules.centre) {
  const Survey found = survey(matrix);
  const auto samples = static_cast<double>(matrix.samples.size());
  probes_.reserve(matrix.probes.size());
  for (std::int32_t probe = 0; probe < std::ssize(matrix.probes); ++probe) {
    const double missing = found.missing[probe];
    if (std::ranges::binary_search(matrix.repeats, probe)) {
      ++counts_.averaged;
    } else if (!rules.include_y && genome[matrix.probes[probe].chrom].role == ChromRole::y) {
      ++counts_.on_y;
    } else if (missing == samples || missing / samples > rules.max_missing) {
      ++counts_.missing;
    } else {
      kept_.push_back(probe);
      probes_.push_back(matrix.probes[probe]);
      counts_.filled_values += found.missing[probe];
      bound_ = std::max(bound_, std::min(found.extreme[probe], log2_cap));
    }
  }
  counts_.analysed = std::ssize(kept_);
  if (centre_) bound_ *= 2;
  if (kept_.empty()) {
    throw InputError(
        "no probe is left to analyse: each is on Y (see --include-y) or missing in too many samples (see "
        "--max-missing)");
  }
}

void CleanMatrix::for_each_sample(const SampleVisitor& visit) const {
  matrix_.for_each_sample([&](std::size_t sample, std::span<const float> raw) {
    std::vector<float> copy;
    const std::span<const float> row = average_repeats(raw, matrix_.repeats, copy);
    std::vector<float> values(kept_.size());
    for (std::size_t i = 0; i < kept_.size(); ++i) values[i] = std::clamp(row[kept_[i]], -log2_cap, log2_cap);
    if (centre_) {
      const float median = measured_median(values);
      for (float& value : values) value -= median;
    }
    if (counts_.filled_values > 0) fill_gaps(values);
    visit(sample, values);
  });
}

void CleanMatrix::fill_gaps(std::span<float> values) const {
  for (std::size_t first = 0; first < values.size(); ++first) {
    if (!std::isnan(values[first])) continue;
    const auto on_chromosome = [&](std::size_t probe) {
      return probe < values.size() && probes_[probe].chrom == probes_[first].chrom;
    };
    std::size_t end = first;
    while (on_chromosome(end) && std::isnan(values[end])) ++end;
    const bool before = first > 0 && on_chromosome(first - 1);
    const bool after = on_chromosome(end);
    // A sample with no value on a whole chromosome has no change there.
    const float sum = (before ? values[first - 1] : 0) + (after ? values[end] : 0);
    std::ranges::fill(values.subspan(first, end - first), before && after ? sum / 2 : sum);
  }
}

}  // namespace recna
