#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace recna::io {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OwnedFile = std::unique_ptr<std::FILE, FileCloser>;

/// A new file, written through a buffer. Any failure, such as a full disk, throws with the file's name.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);

  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(fmt::appender(buffer_), format, std::forward<Args>(args)...);
    flush_if_full();
  }

  void write(std::string_view text) {
    buffer_.append(text);
    flush_if_full();
  }

  /// A line of cells between tabs. For long tables: there is no format to parse.
  template <class... Cells>
  void write_row(std::string_view first, const Cells&... others) {
    buffer_.append(first);
    ((buffer_.push_back('\t'), buffer_.append(std::string_view(others))), ...);
    write("\n");
  }

  /// The file is whole only once this has returned.
  void close();

 private:
  void flush_if_full() {
    if (buffer_.size() >= block_bytes) flush();
  }
  void flush();
  [[noreturn]] void fail() const;

  static constexpr std::size_t block_bytes = 1 << 18;

  std::filesystem::path path_;
  OwnedFile file_;
  fmt::memory_buffer buffer_;
};

/// A file whose whole content is at hand.
void write_file(const std::filesystem::path& path, std::string_view content);

struct FileToWrite {
  std::string name;
  std::function<void(OutputFile&)> write;
};

/// Put the largest first, so that the threads end together.
void write_side_by_side(const std::filesystem::path& folder, const std::vector<FileToWrite>& files);

}  // namespace recna::io
