#include "engine/gistic/ziggurat/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/gistic/ziggurat/base_level.hpp"

namespace recna::gistic {
namespace {

/// The background for events of one length, whichever way rounding goes.
class BestCase {
 public:
  BestCase(const Background& background, Arms length)
      : shorter_(background.row(length_axis.near(length - Axis::margin))),
        longer_(background.row(length_axis.near(length + Axis::margin))) {}

  [[nodiscard]] double base(Copies level) const {
    const int above = amplitude_axis.near(level + Axis::margin);
    if (shorter_ == longer_ && !amplitude_axis.at_edge(level, above)) return shorter_[above];
    const int below = amplitude_axis.near(level - Axis::margin);
    return std::max(std::max(shorter_[below], shorter_[above]), std::max(longer_[below], longer_[above]));
  }

  /// An event this small may round away altogether.
  [[nodiscard]] double event(Copies amplitude) const {
    return std::abs(amplitude) < Axis::margin ? 0 : base(amplitude);
  }

 private:
  const double* shorter_;
  const double* longer_;
};

/// The scores of a growing row's rising events, for every base level. Levels go by their rank in `levels`; with the
/// levels in falling order, the events fall. An event is closed once a lower piece follows it. The open ones form a
/// staircase up to the row's end, and grow with it.
class GrowingScores {
 public:
  GrowingScores(std::vector<Copies> levels, const Background& background)
      : levels_(std::move(levels)), background_(background), closed_(levels_.size()) {}

  void append(std::size_t rank, Arms length) {
    Arms start = end_;
    while (!stairs_.empty() && stairs_.back().rank >= rank) {
      const Stair top = stairs_.back();
      stairs_.pop_back();
      start = top.start;
      if (top.rank > rank) close(stairs_.empty() ? rank : std::max(rank, stairs_.back().rank), top);
    }
    stairs_.push_back({rank, start});
    end_ += length;
  }

  [[nodiscard]] const std::vector<double>& closed() const { return closed_; }

  /// The best score of a level below the last piece, or `best` if that is better. Events that go the other way are all
  /// closed there: `other` has their scores, by its own ranks. `base(rank)` is the score of the level itself.
  template <class Base>
  [[nodiscard]] double best_below(const std::vector<double>& other, Base base, double best) const {
    const auto closed_both_ways = [&](std::size_t rank) { return closed_[rank] + other[other.size() - 1 - rank]; };
    double above = 0;  // the open events that lie wholly above the level
    for (std::size_t i = stairs_.size() - 1; i > 0; --i) {
      const BestCase table(background_, end_ - stairs_[i].start);
      const Copies top = levels_[stairs_[i].rank];
      for (std::size_t rank = stairs_[i].rank; rank-- > stairs_[i - 1].rank;) {
        // No event scores above 0, so most levels are out before any look-up.
        const double so_far = above + closed_both_ways(rank);
        if (so_far > best) best = std::max(best, so_far + table.event(top - levels_[rank]) + base(rank));
      }
      above += table.event(top - levels_[stairs_[i - 1].rank]);
    }
    return best;
  }

 private:
  struct Stair {
    std::size_t rank;
    Arms start;
  };

  void close(std::size_t bottom, Stair top) {
    const BestCase table(background_, end_ - top.start);
    const double whole = table.event(levels_[top.rank] - levels_[bottom]);
    for (double& score : std::span(closed_).first(bottom + 1)) score += whole;
    for (std::size_t rank = bottom + 1; rank < top.rank; ++rank)
      closed_[rank] += table.event(levels_[top.rank] - levels_[rank]);
  }

  std::vector<Copies> levels_;
  const Background& background_;
  std::vector<double> closed_;  ///< For each level, the score of the closed events' parts above it.
  std::vector<Stair> stairs_;
  Arms end_ = 0;
};

}  // namespace

std::vector<double> prefix_bounds(std::span<const Piece> pieces, const Background& background) {
  std::vector<Copies> levels;
  distinct_levels(pieces, levels);
  const std::size_t top = levels.size() - 1;
  GrowingScores rising(levels, background);
  GrowingScores falling({levels.rbegin(), levels.rend()}, background);

  std::vector<char> present(levels.size());
  Arms length = 0;
  std::vector<double> bounds;
  bounds.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    const auto rank = static_cast<std::size_t>(std::ranges::lower_bound(levels, piece.value) - levels.begin());
    rising.append(rank, piece.length);
    falling.append(top - rank, piece.length);
    present[rank] = 1;
    length += piece.length;

    const BestCase table(background, length);
    const auto base = [&](std::size_t level) {
      return present[level] != 0 ? table.base(levels[level]) : -std::numeric_limits<double>::infinity();
    };
    double best = rising.closed()[rank] + falling.closed()[top - rank] + base(rank);
    best = rising.best_below(falling.closed(), base, best);
    bounds.push_back(falling.best_below(
        rising.closed(), [&](std::size_t flipped) { return base(top - flipped); }, best));
  }
  return bounds;
}

}  // namespace recna::gistic
