#include "engine/gistic/peaks/landscape.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/gistic/significance.hpp"

namespace recna::gistic {
namespace {

MarkerRange longest(std::span<const MarkerRange> ranges) {
  return *std::ranges::max_element(ranges, {}, &MarkerRange::size);
}

bool has_valley(const Profile& g, MarkerRange left, MarkerRange right) {
  const std::span<const Run> between = steps_in(g, {left.last, right.first});
  const double rim = std::min(between.front().value, between.back().value);
  return std::ranges::any_of(between, [rim](const Run& run) { return under(run.value, rim); });
}

/// Genes on one plateau tie all the time, with bare markers between them, and belong together.
MarkerRange longest_plateau(const std::vector<MarkerRange>& stretches, const Profile& g) {
  std::vector<MarkerRange> plateaus;
  for (const MarkerRange stretch : stretches) {
    if (plateaus.empty() || has_valley(g, plateaus.back(), stretch)) plateaus.push_back(stretch);
    plateaus.back().last = stretch.last;
  }
  return longest(plateaus);
}

}  // namespace

Terrain::Terrain(const Evidence& all, Chrom chrom)
    : evidence(all),
      chromosome(all.chromosomes[chrom]),
      first_of_q(all.first_of_q[chrom]),
      records(records_on(all.significance.records, chromosome)),
      first_record(records.data() - all.significance.records.data()) {
  for (std::int32_t sample = 0; sample < std::ssize(all.events); ++sample) {
    const std::span<const Layer> layers = steps_in(all.events[sample], chromosome);
    const std::size_t begin = events.size();
    for (const Layer& layer : layers) events.push_back({layer, sample, begin, begin + layers.size()});
  }
  std::vector<std::pair<Marker, std::size_t*>> ends;
  event_edges.resize(events.size());
  for (std::size_t i = 0; i < events.size(); ++i) {
    ends.emplace_back(events[i].layer.first, &event_edges[i].first);
    ends.emplace_back(events[i].layer.last + 1, &event_edges[i].second);
  }
  std::ranges::sort(ends, {}, &std::pair<Marker, std::size_t*>::first);
  for (const auto& [marker, edge] : ends) {
    if (edges.empty() || edges.back() != marker) edges.push_back(marker);
    *edge = edges.size() - 1;
  }
}

Landscape::Landscape(const Terrain& terrain)
    : terrain_(&terrain),
      included_(terrain.events.size()),
      changes_(terrain.edges.size()),
      record_sums_(terrain.records) {
  std::vector<Inclusion> all;
  all.reserve(terrain.events.size());
  for (const Terrain::ScoredEvent& event : terrain.events) all.push_back({all.size(), event.layer.value});
  include(all);
  changed_.clear();
}

void Landscape::add_sample(const Terrain::ScoredEvent& any_of_it, Fixed sign) {
  if (terrain_->records.empty()) return;
  std::vector<Layer> layers;
  for (std::size_t event = any_of_it.sample_begin; event < any_of_it.sample_end; ++event) {
    const Layer& layer = terrain_->events[event].layer;
    if (included_[event] != 0) layers.push_back({layer.first, layer.last, included_[event]});
  }
  record_sums_.add(stack(layers), sign);
}

void Landscape::include(std::span<const Inclusion> changes) {
  for (auto change = changes.begin(); change != changes.end();) {
    const Terrain::ScoredEvent& first = terrain_->events[change->event];
    add_sample(first, -1);
    for (; change != changes.end() && change->event < first.sample_end; ++change) {
      const Fixed more = change->score - std::exchange(included_[change->event], change->score);
      changes_[terrain_->event_edges[change->event].first] += more;
      changes_[terrain_->event_edges[change->event].second] -= more;
      if (!terrain_->records.empty()) changed_.push_back(terrain_->events[change->event].layer.range());
    }
    add_sample(first, 1);
  }
  changed_ = united(std::move(changed_));
}

Profile Landscape::marker_scores(MarkerRange range) const {
  const std::vector<Marker>& edges = terrain_->edges;
  const auto first = std::max<std::ptrdiff_t>(std::ranges::upper_bound(edges, range.first) - edges.begin() - 1, 0);
  Fixed sum = std::reduce(changes_.begin(), changes_.begin() + first);
  Track track;
  for (std::size_t i = first; i + 1 < edges.size() && edges[i] <= range.last; ++i) {
    sum += changes_[i];
    track.push_back({edges[i], edges[i + 1] - 1, sum});
  }
  return to_profile(track, {&range, 1}, terrain_->evidence.scale.samples);
}

std::vector<double> Landscape::record_scores() const {
  const ScoreScale& scale = terrain_->evidence.scale;
  const GeneLevels& levels = terrain_->evidence.levels;
  const std::vector<Fixed> sums = record_sums_.sums();
  std::vector<double> scores(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const auto& by_bin = levels.by_bin[levels.size_class[terrain_->first_record + i]];
    const std::int32_t level = at_bin(by_bin, scale.bin(scale.mean(sums[i])));
    const bool rescored = rescored_everywhere_ || !steps_in(changed_, terrain_->records[i].markers).empty();
    scores[i] = rescored ? later_score(level, scale) : first_score(level, scale);
  }
  return scores;
}

Summit Landscape::summit(bool split_at_valleys) const {
  return terrain_->evidence.by_genes() ? gene_summit(split_at_valleys) : marker_summit();
}

Summit Landscape::marker_summit() const {
  const std::vector<Marker>& edges = terrain_->edges;
  Fixed sum = 0;
  Fixed greatest = 0;
  for (const Fixed change : changes_) greatest = std::max(greatest, sum += change);
  const double height = terrain_->evidence.scale.mean(greatest);
  if (height <= score_tolerance) return {height, {terrain_->chromosome}, terrain_->chromosome.first};

  const Fixed level = greatest - to_fixed(score_tolerance * terrain_->evidence.scale.samples);
  std::vector<MarkerRange> highest;
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    if ((sum += changes_[i]) >= level) highest.push_back({edges[i], edges[i + 1] - 1});
  }
  const MarkerRange top = longest(united(std::move(highest)));
  return {height, {top}, top.first};
}

Summit Landscape::gene_summit(bool split_at_valleys) const {
  const std::span<const RecordTest> records = terrain_->records;
  const std::vector<double> scores = record_scores();
  Summit top{std::ranges::max(scores)};
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (scores[i] != top.height) continue;
    top.records.push_back(i);
    top.stretches.push_back(records[i].markers);
  }
  top.stretches = united(std::move(top.stretches));
  if (split_at_valleys && top.stretches.size() > 1) {
    const MarkerRange plateau = longest_plateau(top.stretches, marker_scores(terrain_->chromosome));
    std::erase_if(top.stretches, [&](MarkerRange stretch) { return !stretch.overlaps(plateau); });
    std::erase_if(top.records, [&](std::size_t record) { return !records[record].markers.overlaps(plateau); });
  }
  const MarkerRange first = records[top.records.front()].markers;
  top.anchor = (first.first + first.last) / 2;
  return top;
}

}  // namespace recna::gistic
