#pragma once

#include <fmt/format.h>

#include <algorithm>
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

/// A line of cells between tabs. For long tables: there is no format to parse.
template <class... Cells>
void append_row(fmt::memory_buffer& text, const Cells&... cells) {
  const std::size_t start = text.size();
  text.resize((start + ... + (std::string_view(cells).size() + 1)));
  char* to = text.data() + start;
  ((to = std::ranges::copy(std::string_view(cells), to).out, *to++ = '\t'), ...);
  to[-1] = '\n';
}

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

  template <class... Cells>
  void write_row(const Cells&... cells) {
    append_row(buffer_, cells...);
    flush_if_full();
  }

  /// Has threads `fill` so many blocks of text, a few at a time, and writes them in order.
  void write_blocks(std::size_t count, const std::function<void(fmt::memory_buffer&, std::size_t)>& fill);

  /// The file is whole only once this has returned.
  void close();

 private:
  void flush_if_full() {
    if (buffer_.size() >= block_bytes) flush();
  }
  void flush();
  void put(const fmt::memory_buffer& text);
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
