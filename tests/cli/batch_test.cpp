#include <gmock/gmock.h>

#include "support/ranks.hpp"
#include "support/small_cohort.hpp"
#include "support/workspace.hpp"

namespace recna::cli {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Batch : public testing::Test {
 protected:
  Batch() {
    for (const std::string name : {"A", "B", "C"})
      space.write("job/data/" + name + ".seg", test::small_cohort(12, name));
    space.write("job/genes.bed", test::small_genes);
  }

  /// The config lies in another folder than the one that the command starts in.
  [[nodiscard]] test::Outcome run(const std::string& lines, const std::string& options = "",
                                  const std::string& launcher = "") const {
    space.write("job/batch.ini",
                "out = out\ngenome = hg19\ngenes = genes.bed\nreport = no\n"
                "permutations = 200\nwidths = 2\nmarker-spacing = 50000\n" +
                    lines);
    return space.run(launcher + "recna run job/batch.ini " + options);
  }

  test::Workspace space;
};

TEST_F(Batch, ListsEveryCombination) {
  EXPECT_EQ(run("cohorts = data/[AB].seg\n"
                "[plain]\n"
                "[one]\nseg = data/C.seg\nsweep widths = 2 4, 10\nsweep null = shift shuffle\n",
                "--list")
                .out,
            "plain/A\nplain/B\none/widths=2_4/null=shift\none/widths=2_4/null=shuffle\n"
            "one/widths=10/null=shift\none/widths=10/null=shuffle\n");
  EXPECT_FALSE(exists(space.path("job/out")));
}

TEST_F(Batch, GivesTheBytesOfSingleRunsOnAnyNumberOfRanks) {
  const std::string lines = "cohorts = data/*.seg\nsweep seed = 1, 2, 3\n";
  ASSERT_EQ(run(lines, "--threads 2").status, 0);
  ASSERT_EQ(run(lines, "--threads 1 --out ranks", test::mpirun(3)).status, 0);
  EXPECT_EQ(space.run("diff -r job/out ranks").status, 0);
  ASSERT_EQ(run(lines, "--only C/seed=3 --out alone").status, 0);
  EXPECT_EQ(space.run("diff -r job/out/C/seed=3 alone/C/seed=3").status, 0);
  EXPECT_EQ(space.run("ls alone alone/C").out, "alone:\nC\n\nalone/C:\nseed=3\n");

  EXPECT_THAT(space.read("job/out/summary.tsv"), HasSubstr("\nB/seed=2\tfinished\t12\t12\t1\t"));
  EXPECT_THAT(space.read("job/out/genes_by_cohort.tsv"), HasSubstr("\nEGFR\t7p\tgistic\tgain\t9\t"));
}

TEST_F(Batch, RedoesOnlyWhatHasChanged) {
  const std::string lines = "cohorts = data/*.seg\n";
  ASSERT_EQ(run(lines).status, 0);
  const std::string summary = space.read("job/out/genes_by_cohort.tsv");
  EXPECT_THAT(run(lines).err, HasSubstr("3 of 3 analyses are finished"));
  EXPECT_EQ(space.read("job/out/genes_by_cohort.tsv"), summary);

  space.write("job/data/B.seg", test::small_cohort(13, "B"));
  std::filesystem::remove(space.path("job/out/C/peaks.tsv"));
  const std::string log = run(lines).err;
  EXPECT_THAT(log, Not(HasSubstr("A: finished")));
  EXPECT_THAT(log, HasSubstr("B: finished"));
  EXPECT_THAT(log, HasSubstr("C: finished"));
  EXPECT_THAT(run(lines + "fdr = 0.1\n").err, HasSubstr("A: finished"));
}

TEST_F(Batch, OverwriteGoesOnAfterAStopAndThenRedoesAllAgain) {
  const std::string lines = "[a]\nseg = data/A.seg\nmethod = gistic\nsweep seed = 1, 2, 3, 4\n";
  ASSERT_EQ(run(lines, "&& cp -r job/out first").status, 0);
  for (int stop = 0; stop < 2; ++stop) ASSERT_EQ(run(lines, "--overwrite --max-time 0.001s --threads 1").status, 75);
  EXPECT_THAT(run(lines, "--overwrite").err, ContainsRegex("[1-3] of 4 analyses are finished.*seed=4: finished"));
  EXPECT_EQ(space.run("diff -r first job/out").out, "");
  EXPECT_THAT(run(lines, "--overwrite").err, Not(HasSubstr("unchanged")));
}

TEST_F(Batch, AnArraysSummaryJobRedoesNothing) {
  ASSERT_EQ(run("cohorts = data/*.seg\noverwrite = yes\n").status, 0);
  space.write("mock/sbatch", R"(#!/bin/bash
    [[ $* != *recna-summary* ]] || { while [[ $1 != run ]]; do shift; done; recna "$@" >&2; }
    echo 1)");
  const auto outcome =
      space.run("chmod +x mock/sbatch && PATH=$PWD/mock:$PATH \"$SOURCE\"/slurm/array.sh job/batch.ini");
  EXPECT_THAT(outcome.err, HasSubstr("3 of 3 analyses are finished"));
}

TEST_F(Batch, ASplitEqualsItsSamplesAlone) {
  std::string table = "sample\ttype\n";
  for (int i = 0; i < 11; ++i) table += "A" + std::to_string(i) + (i < 8 ? "\t../Luminal A\n" : "\tBasal\n");
  space.write("job/samples.tsv", table);
  space.write("job/eight.seg", test::small_cohort(8, "A"));
  ASSERT_EQ(
      run("[by]\nseg = data/A.seg\nsample-table = samples.tsv\nsplit-by = type\n[eight]\nseg = eight.seg\n").status, 0);
  EXPECT_THAT(space.read("job/out/summary.tsv"), HasSubstr("\nby/type=Basal\tfinished\t3\t"));
  for (const std::string file : {"scores.gistic", "thresholds.tsv"}) {
    EXPECT_EQ(space.read("job/out/by/type=.._Luminal_A/" + file), space.read("job/out/eight/" + file));
  }
}

TEST_F(Batch, ChecksTheWholeConfigAndAllInputsFirst) {
  const auto config = run("[a]\nseg = data/A.seg\n[b]\nfdr = 2\n[c]\nsweep sead = 1, 2\n[A]\n");
  EXPECT_EQ(config.status, 2);
  EXPECT_THAT(config.err, ContainsRegex("ini:11: fdr.*ini:13: sead: .* did you mean seed.*ini:14: .A. would share"));

  space.write("job/data/B.seg", "");
  const auto inputs = run("cohorts = data/*.seg, absent.seg\n");
  EXPECT_EQ(inputs.status, 2);
  EXPECT_THAT(inputs.err, ContainsRegex("B\\.seg.*absent\\.seg"));
  EXPECT_FALSE(exists(space.path("job/out")));
  EXPECT_THAT(run("[a]\nseg = data/A.seg\nmethod = kcsmart\narm-peel = yes\n").err,
              HasSubstr("not an option of kcsmart"));
}

TEST_F(Batch, RefusesToShuffleSegmentsBeforeAnythingRuns) {
  for (const auto& outcome :
       {run("seg = data/A.seg\nsweep null = shift, shuffle\n"), space.run("recna check job/batch.ini")}) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("--null shuffle needs a probe matrix"));
  }
  EXPECT_FALSE(exists(space.path("job/out")));
}

TEST_F(Batch, OneFailureDoesNotStopTheOthers) {
  const auto outcome = run("cohorts = data/*.seg\nsweep max-segments = 2, 100\n", "--threads 1");
  EXPECT_EQ(outcome.status, 1);
  const std::string summary = space.read("job/out/summary.tsv");
  for (const std::string name : {"A", "B", "C"}) {
    EXPECT_THAT(summary, HasSubstr(name + "/max-segments=2\tfailed"));
    EXPECT_THAT(summary, HasSubstr(name + "/max-segments=100\tfinished"));
  }
}

TEST_F(Batch, ALoneAnalysisGoesWithoutAName) {
  EXPECT_THAT(run("seg = data/A.seg\n").err, testing::AllOf(HasSubstr("recna: finished"), Not(HasSubstr("recna: ."))));
  const auto failed = run("seg = data/A.seg\nmax-segments = 2\n");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, testing::AllOf(HasSubstr("--max-segments"), Not(HasSubstr("recna: ."))));
  EXPECT_EQ(failed.out, "");
}

TEST_F(Batch, TheExampleConfigsAreValid) {
  for (const char* file : {"tcga/ACC.seg.gz", "cnvkit/1.cns", "breast.seg", "cohort.seg"})
    space.write(file, test::small_cohort());
  space.write("probes.tsv.gz", "chrom pos A B\n7 5e7 0.1 -0.1\n7 6e7 -0.2 0.3\n7 7e7 0 0.1\n");
  space.write("genes.gtf.gz", test::small_genes);
  space.write("clinical.tsv", "sample\tsubtype\nT1\tBasal\n");
  const auto outcome = space.run(R"(for ini in "$SOURCE"/configs/*.ini; do
    sed 's/^refgene.*/genome = hg19\ngenes = genes.gtf.gz/' "$ini" >example.ini
    recna check example.ini >/dev/null && recna run example.ini --list || exit
  done)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex("by/subtype=Basal.*gistic/broad-length=0.7/peel-off=greedy.*ACC"));
}

}  // namespace
}  // namespace recna::cli
