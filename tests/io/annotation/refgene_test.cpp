#include "io/annotation/refgene.hpp"

#include <gmock/gmock.h>
#include <matio.h>

#include <array>
#include <map>
#include <variant>

#include "support/workspace.hpp"

namespace recna::io {
namespace {

using Value = std::variant<std::string, double, std::int32_t, std::vector<double>>;
using Struct = std::map<std::string, Value>;

matvar_t* matio_value(Value value) {
  std::array<std::size_t, 2> dimensions{1, 1};
  if (auto* const text = std::get_if<std::string>(&value)) {
    std::u16string letters(text->begin(), text->end());
    dimensions[1] = letters.size();
    return Mat_VarCreate(nullptr, MAT_C_CHAR, MAT_T_UINT16, 2, dimensions.data(), letters.data(), 0);
  }
  if (auto* const reals = std::get_if<std::vector<double>>(&value)) {
    dimensions[1] = reals->size();
    return Mat_VarCreate(nullptr, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, dimensions.data(), reals->data(), 0);
  }
  if (auto* const real = std::get_if<double>(&value))
    return Mat_VarCreate(nullptr, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, dimensions.data(), real, 0);
  return Mat_VarCreate(nullptr, MAT_C_INT32, MAT_T_INT32, 2, dimensions.data(), &std::get<std::int32_t>(value), 0);
}

void write_with_matio(const std::filesystem::path& path, const std::map<std::string, std::vector<Struct>>& variables,
                      matio_compression compression) {
  mat_t* const file = Mat_CreateVer(path.c_str(), nullptr, MAT_FT_MAT5);
  for (const auto& [name, structs] : variables) {
    std::vector<const char*> fields;
    for (const auto& [field, value] : structs.front()) fields.push_back(field.c_str());
    std::array<std::size_t, 2> dimensions{1, structs.size()};
    matvar_t* const array = Mat_VarCreateStruct(name.c_str(), 2, dimensions.data(), fields.data(), fields.size());
    for (std::size_t index = 0; index < structs.size(); ++index) {
      for (const auto& [field, value] : structs[index])
        Mat_VarSetStructFieldByName(array, field.c_str(), index, matio_value(value));
    }
    Mat_VarWrite(file, array, compression);
    Mat_VarFree(array);
  }
  Mat_Close(file);
}

std::filesystem::path small_refgene(const test::Workspace& workspace, matio_compression compression) {
  const auto band = [](const char* chr, const char* name, double start, double end) {
    return Struct{{"chr", chr}, {"name", name}, {"start", start}, {"end", end}};
  };
  const auto gene = [](const char* chr, const char* symbol, std::int32_t id, std::int32_t start, std::int32_t end) {
    return Struct{{"chr", chr}, {"gene", ""}, {"symb", symbol}, {"locus_id", id}, {"start", start}, {"end", end}};
  };
  write_with_matio(
      workspace.path("tiny.mat"),
      {{"cyto",
        {band("X", "Xq1", 0, 700), band("X_1_alt", "X_1_alt", 0, 9), band("1", "1p1", 0, 400),
         band("1", "1q1", 400, 1000)}},
       {"rg",
        {gene("chrX", "LONGER-SYMBOL", 7, 0, 50), gene("chrUn_1", "LOST", 8, 1, 2), gene("chr1", "A", 9, 10, 20)}}},
      compression);
  return workspace.path("tiny.mat");
}

TEST(Refgene, ReadsWhatMatioWrites) {
  for (const matio_compression compression : {MAT_COMPRESSION_NONE, MAT_COMPRESSION_ZLIB}) {
    const test::Workspace workspace;
    const MatFile file(small_refgene(workspace, compression));
    const Genome genome = read_refgene_genome(file);
    ASSERT_EQ(genome.size(), 2);
    EXPECT_EQ(genome[0].length, 1000);
    EXPECT_EQ(genome[0].q_start, 400);
    EXPECT_EQ(band_at(genome[1], 5), "Xq1");

    ReadLog log;
    const std::vector<GeneRecord> genes = read_refgene_genes(file, genome, log);
    ASSERT_EQ(genes.size(), 2U);
    EXPECT_EQ(genes[0].symbol, "LONGER-SYMBOL");
    EXPECT_EQ(genes[0].span, (Interval{1, 0, 50}));
    EXPECT_EQ(genes[1].id, 9);
  }
}

TEST(Refgene, RefusesAStructOfArrays) {
  const test::Workspace workspace;
  const Genome genome = read_refgene_genome(MatFile(small_refgene(workspace, MAT_COMPRESSION_NONE)));
  const Struct genes{{"chrn", std::vector{1.0, 1.0}}, {"start", std::vector{1.0, 5.0}}, {"end", std::vector{3.0, 9.0}}};
  write_with_matio(workspace.path("arrays.mat"), {{"rg", {genes}}}, MAT_COMPRESSION_NONE);
  ReadLog log;
  EXPECT_THAT([&] { std::ignore = read_refgene_genes(MatFile(workspace.path("arrays.mat")), genome, log); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("a struct of arrays")));
}

TEST(Refgene, DecodesUtf32) {
  // A character array's flags, its dimensions, no name, and two letters.
  const std::array<std::uint32_t, 14> words{6, 8, 4, 0, 5, 8, 1, 2, 1, 0, 18, 8, U'A', U'β'};
  EXPECT_EQ(MatValue({reinterpret_cast<const char*>(words.data()), sizeof words}).text(), "Aβ");
}

TEST(Refgene, RefusesAFileCutAnywhere) {
  const test::Workspace workspace;
  const std::string whole = test::read_text(small_refgene(workspace, MAT_COMPRESSION_ZLIB));
  for (std::size_t size = 0; size < whole.size(); size += 7) {
    ReadLog log;
    EXPECT_FALSE(log.attempt([&] {
      const MatFile file(workspace.write("cut.mat", whole.substr(0, size)));
      std::ignore = read_refgene_genes(file, read_refgene_genome(file), log);
    })) << size;
  }
}

TEST(Refgene, AgreesWithMatioOnTheOriginalsFile) {
  RECNA_NEEDS_SHARED();
  const std::filesystem::path path = test::shared("data/annotation/refgene/hg16.mat");
  mat_t* const theirs = Mat_Open(path.c_str(), MAT_ACC_RDONLY);
  matvar_t* const records = Mat_VarRead(theirs, "rg");
  ASSERT_NE(records, nullptr);

  constexpr std::array<std::string_view, 5> fields{"symb", "chr", "locus_id", "start", "end"};
  std::size_t index = 0;
  std::size_t differences = 0;
  MatFile(path).for_each_struct("rg", fields, [&](std::span<const MatValue> values) {
    for (std::size_t field = 0; field < fields.size(); ++field) {
      const matvar_t& value = *Mat_VarGetStructFieldByName(records, std::string(fields[field]).c_str(), index);
      const bool same = value.class_type == MAT_C_CHAR
                            ? values[field].text() == std::string(static_cast<const char*>(value.data), value.nbytes)
                            : values[field].number() == *static_cast<const std::int32_t*>(value.data);
      differences += same ? 0 : 1;
    }
    ++index;
  });
  EXPECT_EQ(index, records->dims[1]);
  EXPECT_EQ(differences, 0U);
  Mat_VarFree(records);
  Mat_Close(theirs);
}

TEST(Refgene, DescribesTheBuiltinGenomes) {
  RECNA_NEEDS_SHARED();
  for (const std::string name : {"hg16", "hg19", "hg38"}) {
    const Genome genome = read_refgene_genome(MatFile(test::shared("data/annotation/refgene") / (name + ".mat")));
    EXPECT_EQ(genome.name, name);
    EXPECT_EQ(band_at(genome[6], 55.1e6), "7p11.2");
  }
}

}  // namespace
}  // namespace recna::io
