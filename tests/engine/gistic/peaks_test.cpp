#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/gistic/peaks/regbounder.hpp"
#include "engine/tasks/runner.hpp"
#include "toy.hpp"

namespace recna::gistic {
namespace {

using testing::ElementsAre;

std::vector<MarkerRange> limits_of(const std::vector<Peak>& peaks) {
  std::vector<MarkerRange> limits(peaks.size());
  std::ranges::transform(peaks, limits.begin(), &Peak::limits);
  return limits;
}

double textbook_allowance(const std::vector<double>& g, Marker size, double confidence) {
  std::vector<int> bins;
  for (auto first = g.begin(); size <= g.end() - first; ++first) {
    const auto [least, most] = std::minmax_element(first, first + size);
    bins.push_back(static_cast<int>(*most - *least));
  }
  const int last = std::ranges::max(bins);
  if (last > 0) std::erase(bins, last);
  int bin = 0;
  const auto share_from = [&](int from) {
    return static_cast<double>(std::ranges::count_if(bins, [from](int each) { return each >= from; })) /
           static_cast<double>(bins.size());
  };
  while (share_from(bin) > 1 - confidence) ++bin;
  return bin;
}

TEST(RegBounder, AllowancesMatchSlidingEveryWindow) {
  RandomStream random({}, "allowances");
  const ScoreScale scale{1, 0.125, 1};
  const std::vector<double> confidence{0.5, 0.9};
  for (int round = 0; round < 10; ++round) {
    LayerSum sum(300);
    for (int sample = 0; sample < 10; ++sample) {
      for (const Layer& layer : toy::random_layers(random, {{0, 299}})) sum.add(layer);
    }
    const auto sums = sum.steps();
    std::vector<double> g = toy::dense(sums, 300);
    for (double& value : g) value /= fixed_one * scale.resolution;
    const std::vector<Allowances> allowances = allowances_of(sums, scale, 50, confidence);
    for (std::size_t level = 0; level < confidence.size(); ++level) {
      std::vector<double> expected;
      for (Marker size = 1; size <= 64; size *= 2)
        expected.push_back(0.125 * textbook_allowance(g, size, confidence[level]));
      ASSERT_EQ(allowances[level].by_doubling, expected) << "round " << round;
    }
  }
}

TEST(RegBounder, HigherConfidenceGivesWiderPeaksAroundTheSummit) {
  toy::Study study;
  for (int i = 0; i < 20; ++i) study.add(1, {{1, 300 - 5 * i, 310 + 5 * i, 0.4}});
  const Result result = study.add_random(80, 6, 3).analyse({.confidence = {0.5, 0.99}});
  const Peak& peak = *std::ranges::min_element(result.peaks, {}, &Peak::ln_q);
  EXPECT_TRUE(peak.wide[0].covers(1305));
  EXPECT_EQ(peak.limits.within(peak.wide[0]), peak.limits);
  EXPECT_EQ(peak.wide[0].within(peak.wide[1]), peak.wide[0]);
  EXPECT_GT(peak.wide[1].size(), peak.wide[0].size());
}

/// Two targets, and long events that cover both. The second has too little of its own to reach the threshold, which a
/// third sets.
toy::Study neighbouring_targets() {
  toy::Study study;
  return study.add(12, {{0, 100, 119, 1}})
      .add(3, {{0, 200, 219, 1}})
      .add(10, {{0, 90, 229, 1}})
      .add(4, {{1, 50, 69, 1}})
      .add(70);
}

TEST(PeelOff, ArbitrationFindsASecondPeakThatGreedMisses) {
  const auto found = [](PeelOff peel_off, Marker target) {
    const Result result = neighbouring_targets().analyse({.peel_off = peel_off});
    return std::ranges::any_of(result.peaks, [&](const Peak& peak) { return peak.wide[0].covers(target); });
  };
  EXPECT_TRUE(found(PeelOff::greedy, 110));
  EXPECT_FALSE(found(PeelOff::greedy, 210));
  EXPECT_TRUE(found(PeelOff::arbitrated, 210));
}

TEST(PeelOff, ArmPeelTakesASamplesOtherEventsOnThatArmOnly) {
  const toy::Study study = toy::Study().add(10, {{0, 100, 119, 1}, {0, 300, 319, 0.8}, {0, 700, 719, 0.6}}).add(30);
  EXPECT_EQ(study.analyse().peaks.size(), 3);
  EXPECT_THAT(limits_of(study.analyse({.arm_peel = true}).peaks),
              ElementsAre(MarkerRange{100, 119}, MarkerRange{700, 719}));
}

TEST(Boundaries, LeavingOutMoreSamplesReachesFurther) {
  toy::Study study;
  for (int i = 0; i < 8; ++i) study.add(1, {{0, 200 - 10 * i, 220 + 20 * i, 1}});
  study.add(30);
  const auto wide = [&](Boundary boundary, int k) {
    return study.analyse({.boundary = boundary, .leave_out = k}).peaks.at(0).wide[0];
  };
  EXPECT_EQ(wide(Boundary::minimal, 1), (MarkerRange{200, 220}));
  EXPECT_EQ(wide(Boundary::leave_out, 1), (MarkerRange{190, 240}));
  EXPECT_EQ(wide(Boundary::leave_out, 3), (MarkerRange{170, 280}));
}

TEST(Scoring, WholeSegmentsCountWhereFocalEventsDoNot) {
  const toy::Study study = toy::Study().add(20, {{0, 0, 999, 0.5}}).add(10);
  EXPECT_TRUE(study.analyse().peaks.empty());
  const Result low = study.analyse({.scoring = Scoring::segments});
  EXPECT_THAT(limits_of(low.peaks), ElementsAre(MarkerRange{0, 999}));
  EXPECT_NEAR(low.peaks[0].height, 0.5 * 20 / 30, 1e-9);
  EXPECT_TRUE(study.analyse({.scoring = Scoring::segments, .thresholds = {0.848, 0.737}}).peaks.empty());
}

TEST(Reanalyse, AllSamplesOnceGiveTheSamePeaks) {
  const toy::Study study = neighbouring_targets();
  const Result result = study.analyse();
  std::vector<std::int32_t> samples(result.events.size());
  std::iota(samples.begin(), samples.end(), 0);
  SerialRunner runner;
  ASSERT_FALSE(result.peaks.empty());
  EXPECT_EQ(limits_of(reanalyse(result, samples, study.genome, {}, result.settings, runner)), limits_of(result.peaks));
}

void expect_ranges_on_their_chromosome(const Result& result) {
  const Markers& markers = result.cohort.markers;
  for (const Peak& peak : result.peaks) {
    const MarkerRange chromosome = markers.chromosomes[markers.chrom_of(peak.centre)];
    for (const MarkerRange range : {peak.limits, peak.region, peak.wide[0]}) {
      EXPECT_FALSE(range.empty());
      EXPECT_EQ(range.within(chromosome), range);
    }
    EXPECT_TRUE(std::isfinite(peak.ln_q) && std::isfinite(peak.ln_residual_q));
  }
}

TEST(Peaks, NoRangeCrossesAChromosomeInAnyMode) {
  std::size_t peaks = 0;
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    toy::Study study({200, 3, 120, 1, 150});
    study.add(4, {{0, 190, 199, -1}, {2, 0, 9, -1}, {4, 140, 149, 1}}).add_random(1 + static_cast<int>(seed), 4, seed);
    for (Marker first = 0; first < 110; first += 17)
      study.add_gene("G", 2, first, first + 9).add_gene("H", 0, first + 85, first + 97);
    study.add_gene("TINY", 1, 0, 2).add_gene("BEYOND", 3, 5, 6);
    const Result result = study.analyse({.gene_gistic = seed % 2 == 0,
                                         .arm_peel = seed % 4 < 2,
                                         .boundary = static_cast<Boundary>(seed % 3),
                                         .arm_level = true});
    expect_ranges_on_their_chromosome(result);
    peaks += result.peaks.size();
  }
  EXPECT_GT(peaks, 48);
}

}  // namespace
}  // namespace recna::gistic
