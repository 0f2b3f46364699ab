#include "engine/gistic/markers.hpp"

#include <cmath>

namespace recna::gistic {

std::vector<MarkerRange> united(std::vector<MarkerRange> ranges) {
  std::ranges::sort(ranges, {}, &MarkerRange::first);
  std::size_t kept = 0;
  for (const MarkerRange range : ranges) {
    if (kept == 0 || ranges[kept - 1].last + 1 < range.first) ranges[kept++] = range;
    ranges[kept - 1].last = std::max(ranges[kept - 1].last, range.last);
  }
  ranges.resize(kept);
  return ranges;
}

Chrom Markers::chrom_of(Marker marker) const {
  return static_cast<Chrom>(step_at(chromosomes, marker) - chromosomes.begin());
}

MarkerRange Markers::inside(const Interval& interval) const {
  const MarkerRange chromosome = chromosomes[interval.chrom];
  const auto end = positions.begin() + chromosome.last + 1;
  const auto begin = positions.begin() + chromosome.first;
  const auto first = first_not(begin, end, [&](Position position) { return position < interval.start; });
  const auto after =
      std::max(first, first_not(begin, end, [&](Position position) { return position <= interval.end; }));
  return {static_cast<Marker>(first - positions.begin()), static_cast<Marker>(after - positions.begin()) - 1};
}

Marker Markers::first_of_q(Chrom chrom, const Genome& genome) const {
  return inside({chrom, genome[chrom].q_start, genome[chrom].q_start}).first;
}

Interval Markers::span(MarkerRange range) const {
  return {chrom_of(range.first), positions[range.first], positions[range.last]};
}

Interval Markers::reach(MarkerRange range, const Genome& genome) const {
  const Chrom chrom = chrom_of(range.first);
  const Position start = range.first == chromosomes[chrom].first ? 1 : positions[range.first - 1] + 1;
  const Position end = range.last == chromosomes[chrom].last ? genome[chrom].length : positions[range.last + 1] - 1;
  return {chrom, std::round(start), std::round(std::max(start, end))};
}

}  // namespace recna::gistic
