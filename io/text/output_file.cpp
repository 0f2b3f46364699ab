#include "io/text/output_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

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

void OutputFile::flush() {
  if (std::fwrite(buffer_.data(), 1, buffer_.size(), file_.get()) != buffer_.size()) fail();
  buffer_.clear();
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
