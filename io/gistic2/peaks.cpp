#include <array>
#include <cmath>
#include <numbers>

#include "engine/tasks/parallel_for.hpp"
#include "io/gistic2/writers.hpp"

namespace recna::io::gistic2 {
namespace {

/// For each row of the gene table, how many samples have each call from -2 to 2.
std::vector<std::array<int, 5>> count_calls(const gistic::GeneTable& table, const gistic::Result& result) {
  std::vector<std::array<int, 5>> counts(table.genes().size() + 1);
  const auto calls_of = [&](std::size_t sample) { return gistic::thresholded(table, result, sample); };
  for (const gistic::GeneValues& calls : parallel_map(result.cutoffs.size(), calls_of)) {
    for (const gistic::Step<double>& genes : calls) {
      const int call = static_cast<int>(genes.value) + 2;
      ++counts[genes.first][call];
      --counts[genes.last + 1][call];
    }
  }
  for (std::size_t row = 1; row < counts.size(); ++row) {
    std::ranges::transform(counts[row], counts[row - 1], counts[row].begin(), std::plus{});
  }
  return counts;
}

}  // namespace

void write_peaks(OutputFile& file, const Source& source) {
  file.write(
      "peak\tkind\tchrom\tstart\tend\twidth\tsummit_start\tsummit_end\tband\tfirst_band\tlast_band\tlog10_q\t"
      "log10_residual_q\tscore\tfrequency\thigh_frequency\tgene_count\ttoo_wide\tnearest_gene\tgenes\n");
  for (const gistic::PeakSummary& summary : source.peaks) {
    const gistic::Peak& peak = source.result.peaks[summary.peak];
    const Interval& wide = summary.wide;
    const Chromosome& chromosome = source.genome[wide.chrom];
    std::vector<std::string_view> symbols;
    for (const std::size_t record : summary.genes.inside) symbols.emplace_back(source.genes[record].symbol);

    file.print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t", summary.name, name_of(peak.kind), chromosome.name, wide.start,
               wide.end, wide.end - wide.start + 1, summary.summit.start, summary.summit.end);
    file.print("{}\t{}\t{}\t", summary.band, band_at(chromosome, wide.start - 1), band_at(chromosome, wide.end - 1));
    file.print("{:.4f}\t{:.4f}\t{:.6f}\t{:.4f}\t{:.4f}\t", peak.ln_q / std::numbers::ln10,
               peak.ln_residual_q / std::numbers::ln10, peak.height, summary.frequency, summary.high_frequency);
    file.print("{}\t{}\t{}\t{}\n", symbols.size(), summary.too_wide ? "yes" : "no",
               summary.genes.nearest ? source.genes[*summary.genes.nearest].symbol : "", fmt::join(symbols, ","));
  }
}

void write_peak_genes(OutputFile& file, const Source& source) {
  file.write("peak\tkind\tgene\tgene_id\tchrom\tstart\tend\tband\tin_summit\tshallow\tdeep\n");
  const auto counts = count_calls(source.table, source.result);
  for (const gistic::PeakSummary& summary : source.peaks) {
    const Kind kind = source.result.peaks[summary.peak].kind;
    for (const std::size_t record : summary.genes.inside) {
      const std::int32_t row = source.table.row_of(record);
      const Interval& span = source.table.genes()[row].span;
      const Chromosome& chromosome = source.genome[span.chrom];
      file.print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", summary.name, name_of(kind),
                 source.genes[record].symbol, source.genes[record].id, chromosome.name, span.start, span.end,
                 band_at(chromosome, span.start), span.overlaps(summary.summit) ? "yes" : "no",
                 counts[row][kind == Kind::gain ? 3 : 1], counts[row][kind == Kind::gain ? 4 : 0]);
    }
  }
}

}  // namespace recna::io::gistic2
