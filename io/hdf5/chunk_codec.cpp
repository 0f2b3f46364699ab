#include "io/hdf5/chunk_codec.hpp"

#include <libdeflate.h>

#include <memory>

namespace recna::io::hdf5 {
namespace {

/// Copies `count` bytes that lie `from_step` apart to places `to_step` apart.
void copy_strided(const std::byte* from, std::size_t from_step, std::byte* to, std::size_t to_step, std::size_t count) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) to[i * to_step] = from[i * from_step];
}

std::vector<std::byte> byte_planes(std::span<const std::byte> values, std::size_t width, std::size_t length) {
  std::vector<std::byte> planes(width * length);
  for (std::size_t byte = 0; byte < width; ++byte) {
    copy_strided(&values[byte], width, &planes[byte * length], 1, values.size() / width);
  }
  return planes;
}

/// Level 0 only adds the checksum.
template <int Level>
std::vector<std::byte> deflated(std::span<const std::byte> bytes) {
  thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(Level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::vector<std::byte> packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
  packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

/// Measurements are mostly noise, which is the slowest to compress and shrinks by less than a quarter.
bool is_noise(std::span<const std::byte> values, std::size_t width) {
  const std::size_t count = (8 << 10) / width + 1;
  if (values.size() < 4 * count * width) return false;
  return 4 * deflated<1>(byte_planes(values.first(count * width), width, count)).size() > 3 * count * width;
}

}  // namespace

std::vector<std::byte> pack_chunk(std::span<const std::byte> values, std::size_t width, std::size_t length) {
  const std::vector<std::byte> planes = byte_planes(values, width, length);
  return is_noise(values, width) ? deflated<0>(planes) : deflated<1>(planes);
}

bool unpack_chunk(std::span<const std::byte> packed, std::size_t width, std::size_t length,
                  std::span<std::byte> values) {
  thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  std::vector<std::byte> planes(width * length);
  if (libdeflate_zlib_decompress(decompressor.get(), packed.data(), packed.size(), planes.data(), planes.size(),
                                 nullptr) != LIBDEFLATE_SUCCESS) {
    return false;
  }
  for (std::size_t byte = 0; byte < width; ++byte) {
    copy_strided(&planes[byte * length], 1, &values[byte], width, values.size() / width);
  }
  return true;
}

}  // namespace recna::io::hdf5
