#include <hdf5.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "engine/tasks/parallel_for.hpp"
#include "io/hdf5/chunk_codec.hpp"
#include "io/hdf5/file.hpp"
#include "io/hdf5/library.hpp"
#include "io/text/limits.hpp"

namespace recna::io::hdf5 {
namespace {

/// Deflate cannot shrink anything further than this.
constexpr double greatest_compression = 1032;

/// Chunks that are packed before any is written, which bounds the memory.
constexpr std::size_t chunks_at_once = 64;

Element stored_element(const Node& node, hid_t type) {
  const std::size_t bytes = H5Tget_size(type);
  const H5T_class_t kind = H5Tget_class(type);
  if (kind == H5T_STRING && H5Tis_variable_str(type) == 0 && bytes > 0) {
    line_limit.enforce(static_cast<std::int64_t>(bytes), node.file);
    return {Element::Type::text, bytes};
  }
  if (kind == H5T_FLOAT && (bytes == 4 || bytes == 8)) return {Element::Type::real, bytes};
  if (kind != H5T_INTEGER || bytes > 8 || !std::has_single_bit(bytes)) node.refuse("", "has an unknown type");
  return {H5Tget_sign(type) == H5T_SGN_NONE ? Element::Type::natural : Element::Type::integer, bytes};
}

/// The length of a chunk if the dataset is laid out as `Group::add_dataset` does it, and otherwise 0.
std::size_t own_chunk_length(hid_t dataset, int rank) {
  const Handle properties(H5Dget_create_plist(dataset));
  const auto filter = [&](unsigned index) {
    return H5Pget_filter2(*properties, index, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
  };
  std::array<hsize_t, 2> chunk{1, 0};
  const bool own = H5Pget_chunk(*properties, rank, &chunk[2 - rank]) == rank && chunk[0] == 1 &&
                   H5Pget_nfilters(*properties) == 2 && filter(0) == H5Z_FILTER_SHUFFLE &&
                   filter(1) == H5Z_FILTER_DEFLATE;
  return own ? chunk[1] : 0;
}

}  // namespace

struct Dataset::Chunk {
  std::array<hsize_t, 2> corner;  ///< In the dataset.
  std::size_t first_byte = 0;     ///< In the rows that are read or written.
  std::size_t bytes = 0;
};

Dataset::Dataset(std::shared_ptr<const Node> node) : node_(std::move(node)) {
  const auto lock = enter_library();
  const Handle type(node_->check(H5Dget_type(*node_->handle)));
  element_ = stored_element(*node_, *type);

  const Handle space(node_->check(H5Dget_space(*node_->handle)));
  const int rank = H5Sget_simple_extent_ndims(*space);
  if (rank != 1 && rank != 2) node_->refuse("", "is neither a vector nor a matrix");
  std::array<hsize_t, 2> extent{1, 0};
  H5Sget_simple_extent_dims(*space, &extent[2 - rank], nullptr);
  shape_.length = extent[1];
  if (rank == 2) shape_.rows = extent[0];
  if (H5Tequal(*type, *type_of(element_)) > 0) chunk_length_ = own_chunk_length(*node_->handle, rank);
}

std::size_t Dataset::chunks_in(std::size_t bytes) const {
  return bytes == 0 ? 0 : bytes / (shape_.length * element_.bytes) * (1 + (shape_.length - 1) / chunk_length_);
}

Dataset::Chunk Dataset::chunk_at(std::size_t index, std::size_t first_row) const {
  const std::size_t per_row = chunks_in(shape_.length * element_.bytes);
  const std::size_t row = index / per_row;
  const std::size_t column = index % per_row * chunk_length_;
  return {{shape_.rows ? first_row + row : column, column},
          (row * shape_.length + column) * element_.bytes,
          std::min(chunk_length_, shape_.length - column) * element_.bytes};
}

void Dataset::write(std::span<const std::byte> values, std::size_t first_row) const {
  const std::size_t count = chunks_in(values.size());
  for (std::size_t first = 0; first < count; first += chunks_at_once) {
    std::vector<std::string> packed(std::min(chunks_at_once, count - first));
    parallel_for(packed.size(), [&](std::size_t i) {
      const Chunk chunk = chunk_at(first + i, first_row);
      packed[i] = pack_chunk(values.subspan(chunk.first_byte, chunk.bytes), element_.bytes, chunk_length_);
    });
    const auto lock = enter_library();
    for (std::size_t i = 0; i < packed.size(); ++i) {
      node_->check(H5Dwrite_chunk(*node_->handle, H5P_DEFAULT, 0, chunk_at(first + i, first_row).corner.data(),
                                  packed[i].size(), packed[i].data()));
    }
  }
}

void Dataset::check_extent() const {
  const auto lock = enter_library();
  const double bytes = static_cast<double>(shape_.rows.value_or(1)) * static_cast<double>(shape_.length) *
                       static_cast<double>(element_.bytes);
  if (bytes > greatest_compression * static_cast<double>(H5Dget_storage_size(*node_->handle))) {
    node_->refuse("", "claims more values than it stores");
  }
}

void Dataset::read(std::span<std::byte> values, Element wanted, std::size_t first_row) const {
  if (values.empty()) return;
  if (wanted != element_ || chunk_length_ == 0) return read_converted(values, wanted, first_row);
  parallel_for(chunks_in(values.size()), [&](std::size_t i) {
    const Chunk chunk = chunk_at(i, first_row);
    read_chunk(chunk, values.subspan(chunk.first_byte, chunk.bytes));
  });
}

void Dataset::read_chunk(const Chunk& chunk, std::span<std::byte> values) const {
  std::string packed;
  {
    const auto lock = enter_library();
    hsize_t size = 0;
    node_->check(H5Dget_chunk_storage_size(*node_->handle, chunk.corner.data(), &size));
    packed.resize(size);
    std::uint32_t skipped_filters = 0;
    node_->check(H5Dread_chunk(*node_->handle, H5P_DEFAULT, chunk.corner.data(), &skipped_filters, packed.data()));
    if (skipped_filters != 0) node_->refuse("", "has a chunk that skipped its filters");
  }
  if (!unpack_chunk(packed, element_.bytes, chunk_length_, values)) node_->refuse("", "fails its checksum");
}

void Dataset::read_converted(std::span<std::byte> values, Element wanted, std::size_t first_row) const {
  const auto lock = enter_library();
  const int rank = shape_.rows ? 2 : 1;
  const std::array<hsize_t, 2> corner{first_row, 0};
  const std::array<hsize_t, 2> extent{values.size() / wanted.bytes / shape_.length, shape_.length};
  const Handle stored(H5Dget_space(*node_->handle));
  node_->check(H5Sselect_hyperslab(*stored, H5S_SELECT_SET, &corner[2 - rank], nullptr, &extent[2 - rank], nullptr));
  const Handle memory(H5Screate_simple(rank, &extent[2 - rank], nullptr));
  node_->check(H5Dread(*node_->handle, *type_of(wanted), *memory, *stored, H5P_DEFAULT, values.data()));
}

}  // namespace recna::io::hdf5
