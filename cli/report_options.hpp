#pragma once

#include "io/report/report.hpp"
#include "io/results.hpp"

namespace recna::cli {

class Options;

void declare(Options& options, io::Exports& exports);

/// Throws if an export needs something that the analysis will not have.
void check(const io::Exports& exports, const Study& study, bool has_gistic);

using io::report::write_report;

}  // namespace recna::cli
