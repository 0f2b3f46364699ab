#include "io/report/cleaning_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/report/wording.hpp"
#include "io/text/fields.hpp"
#include "io/text/read_log.hpp"

namespace recna::io::report {

std::vector<Note> cleaning_notes(const gistic::CleanCohort& cohort) {
  const gistic::CleaningCounts& dropped = cohort.dropped;
  ReadLog log;
  log.count({Action::left_out, "", "", dropped.germline_markers, "markers in germline variants"});
  log.count({Action::left_out, "", "", dropped.unmeasured_markers, "markers where samples have no value"});
  log.count({Action::left_out, "", "", dropped.sex_markers, "markers on X and Y (--sex-chromosomes keeps them)"});
  for (std::size_t index = 0; index < cohort.segment_counts.size(); ++index) {
    const gistic::SampleCount& sample = cohort.segment_counts[index];
    log.count(
        {Action::repaired, "", sample.name, dropped.filled_markers[index], "missing values, from their neighbours"});
    log.count({Action::left_out, "", sample.name, sample.included ? 0 : sample.segments,
               "segments of samples over --max-segments"});
  }
  return std::move(log.provenance.notes);
}

std::vector<Note> cleaning_notes(const ProbeCounts& counts, const Study& study) {
  const std::string probes = study.matrix ? "probes" : "bins";
  ReadLog log;
  log.count({Action::repaired, "", "", counts.averaged, "repeated probes, by averaging"});
  log.count({Action::left_out, "", "", counts.missing, probes + " that too few samples have"});
  log.count({Action::left_out, "", "", counts.on_y, probes + " on Y (--include-y keeps them)"});
  log.count({Action::repaired, "", "", counts.filled_values, "missing values"});
  return std::move(log.provenance.notes);
}

std::vector<std::string> in_brief(const std::vector<Note>& notes) {
  std::vector<std::string> lines;
  for (const std::vector<Note>& group : group_notes(notes)) {
    const Note& most = *std::ranges::max_element(group, {}, &Note::count);
    lines.push_back(group.size() == 1 ? describe(most)
                                      : fmt::format("{} ({}, up to {} in {})", describe(total_of(group)),
                                                    counted(group.size(), "sample"),
                                                    with_commas(static_cast<double>(most.count)), most.sample));
  }
  return lines;
}

}  // namespace recna::io::report
