#pragma once

#include <string>
#include <vector>

#include "io/results.hpp"

/// What the methods dropped, filled and left out before their analysis.
namespace recna::io::report {

[[nodiscard]] std::vector<Note> cleaning_notes(const gistic::CleanCohort& cohort);

/// KC-SMART analyses a matrix's probes, or bins of segments.
[[nodiscard]] std::vector<Note> cleaning_notes(const ProbeCounts& counts, const Study& study);

/// A line for each kind of note, with the sample that it is most due to.
[[nodiscard]] std::vector<std::string> in_brief(const std::vector<Note>& notes);

}  // namespace recna::io::report
