#include "engine/gistic/peaks/describe.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include "engine/gistic/peaks/leave_out.hpp"
#include "engine/gistic/peaks/regbounder.hpp"

namespace recna::gistic {
namespace {

Profile clipped(const Profile& profile, MarkerRange range) {
  const std::span<const Run> runs = steps_in(profile, range);
  Profile result(runs.begin(), runs.end());
  result.front().first = range.first;
  result.back().last = range.last;
  return result;
}

MarkerRange region_around(Marker anchor, const Terrain& terrain) {
  const std::span<const Run> g = steps_in(terrain.evidence.g, terrain.chromosome);
  const double threshold = terrain.evidence.significance.threshold;
  const MarkerRange stops = widen(g, {anchor, anchor}, threshold);
  const bool stopped_left = under(step_at(g, stops.first)->value, threshold);
  const Marker last = terrain.chromosome.last;
  return {std::min(stops.first + (stopped_left ? 1 : 0), last), std::min(stops.last + 2, last)};
}

/// The records of the top records' genes. The original also takes NF1P2 for NF1, and MIR10B for MIR1.
std::vector<std::size_t> peak_records(const Summit& summit, const Terrain& terrain, bool by_prefix) {
  const auto symbols = std::span(terrain.evidence.levels.symbols).subspan(terrain.first_record, terrain.records.size());
  std::set<std::string_view> top;
  for (const std::size_t record : summit.records) top.insert(symbols[record]);
  std::vector<std::size_t> records;
  for (std::size_t record = 0; record < symbols.size(); ++record) {
    const std::string& symbol = symbols[record];
    const auto begins_it = [&](std::string_view prefix) { return symbol.starts_with(prefix); };
    if (by_prefix ? std::ranges::any_of(top, begins_it) : top.contains(symbol)) records.push_back(record);
  }
  return records;
}

void describe_by_markers(DescribedPeak& described, const Summit& summit, const Landscape& own, const Terrain& terrain) {
  const Significance& significance = terrain.evidence.significance;
  Peak& peak = described.peak;
  peak.ln_q = step_at(significance.rows, summit.anchor)->ln_q;
  // A shattered chromosome has thousands of peaks, each of which needs only the scores near it.
  for (Marker margin = 256;; margin *= 8) {
    const MarkerRange near =
        MarkerRange{peak.limits.first - margin, peak.limits.last + margin}.within(terrain.chromosome);
    const Profile scores = own.marker_scores(near);
    peak.height = step_at(scores, peak.centre)->value;
    const MarkerRange search = widen(scores, peak.limits, peak.height - significance.threshold);
    described.own = clipped(scores, search);
    if (near == terrain.chromosome || (near.first < search.first && search.last < near.last)) return;
  }
}

void describe_by_genes(DescribedPeak& described, const Summit& summit, const Landscape& own, const Terrain& terrain,
                       const Settings& settings) {
  Peak& peak = described.peak;
  const std::vector<double> scores = own.record_scores();
  const std::vector<std::size_t> records = peak_records(summit, terrain, settings.original_quirks);
  peak.ln_q = terrain.records[summit.records.front()].ln_q;
  for (const std::size_t record : records) peak.height = std::max(peak.height, scores[record]);

  const auto low = [&](double score) { return score < peak.height - terrain.evidence.significance.threshold; };
  const auto at = [&](std::size_t record) { return scores.begin() + static_cast<std::ptrdiff_t>(record); };
  const auto left = std::find_if(std::make_reverse_iterator(at(records.front() + 1)), scores.rend(), low);
  const auto right = std::find_if(at(records.back()), scores.end(), low);
  MarkerRange search = terrain.chromosome;
  if (left != scores.rend()) search.first = terrain.records[scores.rend() - left - 1].markers.first;
  if (right != scores.end()) search.last = terrain.records[right - scores.begin()].markers.last;
  described.own = clipped(paint(terrain.records, scores, terrain.chromosome, Overlap::later_wins),
                          {std::min(search.first, peak.limits.first), std::max(search.last, peak.limits.last)});
}

MarkerRange limits_leaving_out(const PeeledPeak& peeled, const Terrain& terrain, int k) {
  std::vector<Track> tracks;
  for (const std::size_t event : peeled.carriers) {
    tracks.push_back(stack(steps_in(terrain.evidence.events[terrain.events[event].sample], terrain.chromosome)));
  }
  return leave_out_limits(tracks, peeled.summit.limits(), terrain.chromosome, terrain.evidence.scale.samples, k);
}

}  // namespace

DescribedPeak describe(const PeeledPeak& peeled, const Landscape& unheld, const Terrain& terrain,
                       const Settings& settings) {
  const MarkerRange limits = peeled.summit.limits();
  DescribedPeak described{{.kind = terrain.evidence.kind,
                           .limits = limits,
                           .centre = (limits.first + limits.last + 1) / 2,
                           .region = region_around(peeled.summit.anchor, terrain)}};
  Landscape own = unheld;
  own.include(peeled.holds);
  own.rescore_all();
  if (terrain.evidence.by_genes()) {
    describe_by_genes(described, peeled.summit, own, terrain, settings);
  } else {
    describe_by_markers(described, peeled.summit, own, terrain);
  }
  const bool leave_out = settings.boundary == Boundary::leave_out;
  described.peak.wide.assign(settings.confidence.size(),
                             leave_out ? limits_leaving_out(peeled, terrain, settings.leave_out) : limits);
  return described;
}

}  // namespace recna::gistic
