#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/stats/portable_math.hpp"
#include "io/gistic2/writers.hpp"

namespace recna::io::gistic2 {

std::string numbered_name(Chrom chrom, const Genome& genome) {
  return genome[chrom].role == ChromRole::autosome ? genome[chrom].name : std::to_string(chrom + 1);
}

std::string q_text(double ln_q, int digits) {
  constexpr double ln_least_normal = -708;
  if (ln_q > ln_least_normal || std::isinf(ln_q)) return fmt::format("{:.{}g}", portable::exp(ln_q), digits);
  // Printed a whole number of decades higher, so that rounding up to the next power of ten is fmt's business.
  const double shift = std::floor(ln_q / std::numbers::ln10) + 100;
  const std::string text = q_text(ln_q - shift * std::numbers::ln10, digits);
  const std::size_t e = text.find('e');
  return fmt::format("{}e{:.0f}", text.substr(0, e), std::stoi(text.substr(e + 1)) + shift);
}

double least_finite_ln_q(std::span<const gistic::ScoreRow> rows) {
  double least = 0;
  for (const gistic::ScoreRow& row : rows) {
    if (std::isfinite(row.ln_q)) least = std::min(least, row.ln_q);
  }
  return least;
}

std::string sample_columns(const Source& source) {
  return fmt::format("\t{}", fmt::join(source.result.cohort.samples, "\t"));
}

}  // namespace recna::io::gistic2
