#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

/// HDF5's shuffle and deflate filters, done outside it: libdeflate is several times faster, and threads can share it.
namespace recna::io::hdf5 {

/// A chunk of `length` elements of `width` bytes. Those that `values` lacks are zeros.
[[nodiscard]] std::string pack_chunk(std::span<const std::byte> values, std::size_t width, std::size_t length);

/// Fills `values` from the chunk's start. Returns false if the chunk is damaged.
[[nodiscard]] bool unpack_chunk(std::string_view packed, std::size_t width, std::size_t length,
                                std::span<std::byte> values);

}  // namespace recna::io::hdf5
