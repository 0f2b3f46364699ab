#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/provenance.hpp"

namespace recna::io {

/// One field of one struct in a MATLAB file.
class MatValue {
 public:
  MatValue() = default;
  explicit MatValue(std::string_view matrix) : matrix_(matrix) {}

  /// How many numbers, characters or cells it holds.
  [[nodiscard]] std::int64_t size() const;
  /// The first number; NaN if there is none.
  [[nodiscard]] double number() const;
  /// A row of characters, or a number written out; empty if there is neither.
  [[nodiscard]] std::string text() const;

 private:
  std::string_view matrix_;
};

/// The struct arrays of a little-endian MAT file of level 5. It walks the bytes in place, because general readers build
/// a tree of a million values for a table of genes and take seconds over it.
class MatFile {
 public:
  explicit MatFile(std::filesystem::path path);

  /// Calls `visit` on each struct of a variable with these of its fields; absent ones are empty. Returns false if there
  /// is no such struct array. Safe to call from several threads.
  bool for_each_struct(std::string_view variable, std::span<const std::string_view> fields,
                       const std::function<void(std::span<const MatValue>)>& visit) const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] SourceFile source(std::string role) const;

 private:
  std::filesystem::path path_;
  std::string bytes_;
  std::string hash_;
};

}  // namespace recna::io
