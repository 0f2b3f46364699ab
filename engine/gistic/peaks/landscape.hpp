#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/gistic/peaks/evidence.hpp"
#include "engine/gistic/records.hpp"

namespace recna::gistic {

/// One chromosome's scored events, sample by sample, and its gene records.
class Terrain {
 public:
  struct ScoredEvent {
    Layer layer;
    std::int32_t sample = 0;
    std::size_t sample_begin = 0;  ///< The indices of its sample's events.
    std::size_t sample_end = 0;
  };

  Terrain(const Evidence& all, Chrom chrom);

  const Evidence& evidence;
  MarkerRange chromosome;
  Marker first_of_q;
  std::vector<ScoredEvent> events;
  std::span<const RecordTest> records;
  std::size_t first_record;  ///< Where they start among all that were tested.

  /// The markers at which some event starts, or after which one ends.
  std::vector<Marker> edges;
  std::vector<std::pair<std::size_t, std::size_t>> event_edges;
};

/// How much of an event's score is included.
struct Inclusion {
  std::size_t event = 0;
  Fixed score = 0;
};

/// The highest part of a landscape.
struct Summit {
  double height = 0;
  std::vector<MarkerRange> stretches;  ///< In order; several only when genes are scored.
  Marker anchor = 0;
  std::vector<std::size_t> records;  ///< The top records, when genes are scored.

  [[nodiscard]] MarkerRange limits() const { return {stretches.front().first, stretches.back().last}; }
  [[nodiscard]] bool touches(MarkerRange range) const { return !steps_in(stretches, range).empty(); }
};

/// The scores along a chromosome from some of its events, at first all. A change rescores only its own samples.
class Landscape {
 public:
  explicit Landscape(const Terrain& terrain);

  /// The changes are in order of event.
  void include(std::span<const Inclusion> changes);

  [[nodiscard]] Profile marker_scores(MarkerRange range) const;
  [[nodiscard]] std::vector<double> record_scores() const;

  /// `split_at_valleys` keeps distant genes that tie from becoming one summit.
  [[nodiscard]] Summit summit(bool split_at_valleys) const;

  /// From now on every record's score is rounded as a rescored one.
  void rescore_all() { rescored_everywhere_ = true; }

 private:
  void add_sample(const Terrain::ScoredEvent& any_of_it, Fixed sign);
  [[nodiscard]] Summit marker_summit() const;
  [[nodiscard]] Summit gene_summit(bool split_at_valleys) const;

  const Terrain* terrain_;
  std::vector<Fixed> included_;
  std::vector<Fixed> changes_;  ///< At each edge.
  RecordSums record_sums_;
  std::vector<MarkerRange> changed_;  ///< Where events have been changed: disjoint and in order.
  bool rescored_everywhere_ = false;
};

}  // namespace recna::gistic
