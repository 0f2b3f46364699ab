#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/gistic/event_profiles.hpp"
#include "engine/gistic/peak_details.hpp"
#include "io/gistic2/decimals.hpp"
#include "io/gistic2/writers.hpp"

namespace recna::io::gistic2 {
namespace {

/// IGV reads whole numbers only.
std::int64_t whole_position(gistic::Marker marker, const Source& source) {
  return std::llround(source.markers().positions[marker]);
}

void write_score_rows(OutputFile& file, const Source& source, Kind kind) {
  const std::vector<gistic::ScoreRow>& rows = source.result.significance[kind].rows;
  const std::vector<gistic::Prevalence> prevalence = gistic::prevalence_by_row(source.result, kind);
  const double least_ln_q = least_finite_ln_q(rows);
  for (Chrom chrom = 0; chrom < source.genome.size(); ++chrom) {
    const std::string lead =
        fmt::format("{}\t{:>2}", kind == Kind::gain ? "Amp" : "Del", numbered_name(chrom, source.genome));
    for (const gistic::ScoreRow& row : gistic::steps_in(rows, source.markers().chromosomes[chrom])) {
      const gistic::Prevalence& there = prevalence[&row - rows.data()];
      const double log10_q = std::max(row.ln_q, least_ln_q) / std::numbers::ln10;
      file.print("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", lead, whole_position(row.first, source),
                 whole_position(row.last, source), Decimals(log10_q == 0 ? -0.0 : -log10_q, 6).text(),
                 Decimals(row.score, 6).text(), Decimals(there.mean_amplitude, 6).text(),
                 Decimals(there.frequency, 6).text());
    }
  }
}

}  // namespace

void write_scores(OutputFile& file, const Source& source) {
  file.write("Type\tChromosome\tStart\tEnd\t-log10(q-value)\tG-score\taverage amplitude\tfrequency\n");
  for (const Kind kind : both_kinds) write_score_rows(file, source, kind);
}

void write_focal_segments(OutputFile& file, const Source& source) {
  const gistic::Result& result = source.result;
  const std::vector<std::string>& names = result.cohort.samples;
  const std::size_t longest = std::ranges::max_element(names, {}, &std::string::size)->size();
  file.write("Sample\tChromosome\tStart.bp\tEnd.bp\tNum.Markers\tSeg.CN\n");
  for (std::size_t sample = 0; sample < names.size(); ++sample) {
    for (const gistic::Run& run :
         gistic::outward_profile(result.events[sample], gistic::Extent::focal, source.markers(), result.settings)) {
      file.print("{:<{}}\t{}\t{}\t{}\t{}\t{}\n", names[sample], longest,
                 numbered_name(source.markers().chrom_of(run.first), source.genome), whole_position(run.first, source),
                 whole_position(run.last, source), run.size(), Decimals(run.value, 6).text());
    }
  }
}

}  // namespace recna::io::gistic2
