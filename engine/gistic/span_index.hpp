#pragma once

#include <cstddef>
#include <vector>

#include "engine/gistic/markers.hpp"

namespace recna::gistic {

/// Marker ranges in order of their first marker. A step function is constant on most of them, and only those that a
/// breakpoint falls into need a closer look.
class SpanIndex {
 public:
  explicit SpanIndex(std::vector<MarkerRange> sorted);

  [[nodiscard]] std::size_t size() const { return ranges_.size(); }
  const MarkerRange& operator[](std::size_t index) const { return ranges_[index]; }

  /// How many ranges start before the marker.
  [[nodiscard]] std::size_t starting_before(Marker marker) const {
    return first_not(ranges_.begin(), ranges_.end(), [marker](MarkerRange range) { return range.first < marker; }) -
           ranges_.begin();
  }

  /// Calls `use(index)`, from right to left, for those of the ranges from `begin` to before `end` that reach the
  /// marker.
  template <class Use>
  void for_each_reaching(Marker marker, std::size_t begin, std::size_t end, Use use) const {
    while (end > begin) {
      if (ranges_[end - 1].last >= marker) {
        use(--end);
      } else {
        end = after_longer_[end - 1];
      }
    }
  }

 private:
  std::vector<MarkerRange> ranges_;
  std::vector<std::size_t> after_longer_;  ///< One past the nearest earlier range that reaches further.
};

}  // namespace recna::gistic
