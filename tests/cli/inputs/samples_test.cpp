#include <cmath>

#include "reading.hpp"

namespace recna::cli {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

using SampleReading = Reading;

constexpr std::string_view three_samples = "b 1 1 2e8 9 0\nC 1 1 2e8 9 0\na 1 1 2e8 9 0\n";

TEST_F(SampleReading, AListKeepsItsSamplesInByteOrder) {
  for (const char* text : {"array\r\nb\r\nC\r\n", "b\nC\nb\n", "My list\n\ngroup\tsample\nx\tb\ny\tC\n", "b,C\n"}) {
    inputs.samples = workspace.write("list", text);
    const Study study = load(three_samples);
    EXPECT_THAT(study.sample_names(), ElementsAre("C", "b")) << text;
    EXPECT_EQ(study.segments.value_or(SegmentCohort()).unlisted.size(), 1U);
  }
}

TEST_F(SampleReading, AListedSampleMustExist) {
  inputs.samples = workspace.write("list", "a\nz\n");
  EXPECT_THAT(read(three_samples), HasSubstr("list:2: sample \"z\" is listed"));
  inputs.samples = workspace.write("list", "a,z\n");
  EXPECT_THAT(read(three_samples), HasSubstr("list:1: sample \"z\" is listed"));
}

TEST_F(SampleReading, AConflictInAnUnlistedSampleDoesNotMatter) {
  inputs.samples = workspace.write("list", "a\n");
  EXPECT_EQ(read("a 1 1 900 9 0\nb 1 1 900 9 0\nb 1 5 800 9 1\n"), "a 1 1 900 0\n");
}

TEST_F(SampleReading, ATableIsKeptAsTextUnderTheCohortsNames) {
  for (const char* text :
       {"sample\tgroup\tnote\na\t007\tnone\nz\t1\tx\nB\tNA\n",
        "Cohort of 2024\n\nnote,group,Case\nnone,007,a\n,,B\nx,1,z\n",
        "\"group\" \"note\"\n\"a\" \"007\" \"none\"\n\"B\" NA NA\n\"z\" 1 x\n",
        "#Identifier\tGroup\tNote\n#1\t1\t1\nSAMPLE_ID\tgroup\tnote\na\t007\tnone\nB\t\t\nz\t1\tx\n"}) {
    inputs.sample_table = workspace.write("table", text);
    const SampleTable table = load(three_samples).sample_table;
    ASSERT_THAT(table.samples, ElementsAre("b", "a")) << text;
    EXPECT_THAT(table.find("Group")->values, ElementsAre("", "007")) << text;
    EXPECT_THAT(table.find("note")->values, ElementsAre("", "none")) << text;
    EXPECT_THAT(notes(), AllOf(Contains(HasSubstr("fits (table, sample C)")),
                               Contains(HasSubstr("other samples (table, sample z)"))));
  }
}

TEST_F(SampleReading, ATableThatCannotBeMeantIsRefused) {
  const auto refusal = [&](std::string_view text) {
    inputs.sample_table = workspace.write("table", text);
    return read(three_samples);
  };
  EXPECT_THAT(refusal("sample,group\nx,1\ny,2\n"), HasSubstr("describes none of the samples"));
  EXPECT_THAT(refusal("sample,group\na,1\na,2\n"),
              HasSubstr("table:3: sample \"a\" has another, different row on line 2"));
  EXPECT_THAT(refusal("sample,group\na,1\nz,1\nz,2\n"), testing::Not(HasSubstr("another")));
  EXPECT_THAT(refusal("a,1\nb,2\n"), HasSubstr("has no header"));
  EXPECT_THAT(refusal("sample,purity\na,high\n"), HasSubstr("sample a cannot have a purity of \"high\""));
  EXPECT_THAT(refusal("sample,purity\na,0.4\nb,60\n"), HasSubstr("among percentages"));
}

TEST_F(SampleReading, PurityTakesOutTheNormalCells) {
  // Half of the cells have 4 and 1 copies, so the mixture has 3 and 1.5.
  const std::string text =
      fmt::format("a 1 1 2e8 9 0\na 2 1 1e6 9 {}\na 3 1 1e6 9 {}\n", std::log2(1.5), std::log2(0.75));
  for (const char* table : {"sample,purity\na,0.5\n", "sample,Tumor Purity\na,50%\n", "sample,purity\na,50\n"}) {
    inputs.sample_table = workspace.write("table", table);
    EXPECT_THAT(values(text), ElementsAre(0, DoubleNear(1, 1e-12), DoubleNear(-1, 1e-12))) << table;
  }
  inputs.corrections = false;
  EXPECT_EQ(values(text).at(1), std::log2(1.5));
}

TEST_F(SampleReading, CopyNumbersTakePloidyAndSexButNotPurity) {
  inputs.sample_table = workspace.write("table", "sample,ploidy,purity,sex\nm,4,0.5,male\nf,NA,0.5,F\n");
  EXPECT_THAT(values("m 1 1 2e8 9 6\nm X 1 1e8 9 2\nm Y 1 1e7 9 2\nf 1 1 2e8 9 2\nf X 1 1e8 9 1\nf Y 1 1e7 9 0\n"),
              ElementsAre(3, 2, 2, 2, 1, IsNan()));
}

TEST_F(SampleReading, XInMenIsNoLossWhetherOrNotTheCallerLevelledIt) {
  inputs.sample_table = workspace.write("table", "sample,sex\nm,M\nf,F\n");
  EXPECT_THAT(values("m 1 1 2e8 9 0\nm X 1 1e8 9 -1\nf 1 1 2e8 9 0\nf X 1 1e8 9 -1\n"), ElementsAre(0, 0, 0, -1));
  EXPECT_THAT(values("m 1 1 2e8 9 0\nm X 1 1e8 9 0\nf 1 1 2e8 9 0\nf X 1 1e8 9 0\n"), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(values("m 1 1 2e8 9 0\nm X 1 1e8 9 0\nf 1 1 2e8 9 0\nf X 1 1e8 9 1\n"), ElementsAre(0, 0, 0, 0));
}

TEST_F(SampleReading, AListSettlesWhetherAnOddColumnIsASample) {
  std::string text = "chrom pos a odd\n";
  for (int row = 1; row <= 30; ++row) text += fmt::format("1 {}e6 -0.1 {}\n", row, row);
  inputs.matrix = workspace.write("matrix", text);
  EXPECT_THAT(outcome(load()), HasSubstr("\"odd\" does not look like a sample"));
  inputs.samples = workspace.write("list", "a\n");
  EXPECT_THAT(load().sample_names(), ElementsAre("a"));
  inputs.samples = workspace.write("both", "a\nodd\n");
  EXPECT_THAT(load().sample_names(), ElementsAre("a", "odd"));
  EXPECT_THAT(log.errors, testing::IsEmpty());
}

TEST_F(SampleReading, AListMayBeAVectorAsROrPandasWritesIt) {
  for (const char* text :
       {"\"\",\"x\"\n\"1\",\"b\"\n\"2\",\"C\"\n", "\"x\"\n\"1\" \"b\"\n\"2\" \"C\"\n", "x\n1 b\n2 C\n", "1 b\n2 C\n",
        "\"x\"\n\"b\"\n\"C\"\n", "x\n1\tb\n2\tC\n", "\"sample\"\n\"1\" \"b\"\n\"2\" \"C\"\n", ",0\n0,b\n1,C\n"}) {
    inputs.samples = workspace.write("list", text);
    EXPECT_THAT(load(three_samples).sample_names(), ElementsAre("C", "b")) << text;
    EXPECT_THAT(log.errors, testing::IsEmpty()) << text;
  }
  inputs.samples = workspace.write("list", "b\nx\nC\n");
  EXPECT_THAT(read(three_samples), HasSubstr("sample \"x\" is listed"));
}

TEST_F(SampleReading, TcgasWordsForNoValueAreNoGroups) {
  for (const char* word : {"[Not Evaluated]", "[Not Available]", "[Unknown]", "[Not Applicable]", "[Discrepancy]"}) {
    inputs.sample_table = workspace.write("table", fmt::format("sample\tER\nb\t{}\na\tPositive\n", word));
    EXPECT_THAT(load(three_samples).sample_table.find("ER")->values, ElementsAre("", "Positive"));
  }
}

}  // namespace
}  // namespace recna::cli
