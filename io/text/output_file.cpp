#include "io/text/output_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <system_error>
#include <utility>
#include <vector>

#include "engine/tasks/parallel_for.hpp"

namespace recna::io {

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)), file_(std::fopen(path_.c_str(), "wb")) {
  if (!file_) fail();
  std::setbuf(file_.get(), nullptr);
}

void OutputFile::close() {
  flush();
  if (std::fclose(file_.release()) != 0) fail();
}

void OutputFile::write_blocks(std::size_t count, const std::function<void(fmt::memory_buffer&, std::size_t)>& fill) {
  flush();
  std::vector<fmt::memory_buffer> texts(2 * static_cast<std::size_t>(local_threads()));
  for (std::size_t first = 0; first < count; first += texts.size()) {
    const std::size_t wave = std::min(texts.size(), count - first);
    parallel_for(wave, [&](std::size_t i) {
      texts[i].clear();
      fill(texts[i], first + i);
    });
    for (std::size_t i = 0; i < wave; ++i) put(texts[i]);
  }
}

void OutputFile::flush() {
  put(buffer_);
  buffer_.clear();
}

void OutputFile::put(const fmt::memory_buffer& text) {
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail();
  // The disk starts on this while the rest is made, which leaves little for the sync that ends a run.
  if (text.size() >= block_bytes) sync_file_range(fileno(file_.get()), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void OutputFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + path_.string());
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  OutputFile file(path);
  file.write(content);
  file.close();
}

void write_side_by_side(const std::filesystem::path& folder, const std::vector<FileToWrite>& files) {
  parallel_for(files.size(), [&](std::size_t i) {
    OutputFile file(folder / files[i].name);
    files[i].write(file);
    file.close();
  });
}

}  // namespace recna::io
