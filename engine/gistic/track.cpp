#include "engine/gistic/track.hpp"

#include <algorithm>
#include <bit>

namespace recna::gistic {

Track stack(std::span<const Layer> layers) {
  if (layers.size() == 1 && layers[0].value != 0) return {layers[0]};
  struct Edge {
    Marker marker;
    Fixed change;
  };
  std::vector<Edge> edges;
  edges.reserve(2 * layers.size());
  for (const Layer& layer : layers) {
    edges.push_back({layer.first, layer.value});
    edges.push_back({layer.last + 1, -layer.value});
  }
  std::ranges::sort(edges, {}, &Edge::marker);

  Track track;
  track.reserve(edges.size());
  Fixed level = 0;
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    level += edges[i].change;
    if (level != 0 && edges[i].marker < edges[i + 1].marker) {
      track.push_back({edges[i].marker, edges[i + 1].marker - 1, level});
    }
  }
  return track;
}

Profile to_profile(const Track& track, std::span<const MarkerRange> chromosomes, double divisor) {
  Profile profile;
  for (const MarkerRange chromosome : chromosomes) {
    Marker next = chromosome.first;
    const auto append = [&](Marker last, double value) {
      if (last < next) return;
      if (next > chromosome.first && std::abs(profile.back().value - value) <= score_tolerance) {
        profile.back().last = last;
      } else {
        profile.push_back({next, last, value});
      }
      next = last + 1;
    };
    for (const Step<Fixed>& step : steps_in(track, chromosome)) {
      append(step.first - 1, 0);
      append(std::min(step.last, chromosome.last), from_fixed(step.value) / divisor);
    }
    append(chromosome.last, 0);
  }
  return profile;
}

std::vector<Step<Fixed>> LayerSum::steps() const {
  const auto markers = static_cast<Marker>(changes_.size()) - 1;
  std::size_t most = 1;
  for (const std::uint64_t word : touched_) most += std::popcount(word);
  std::vector<Step<Fixed>> steps(most);
  Step<Fixed>* step = steps.data();
  step->value = changes_[0];
  for (std::size_t word = 0; word < touched_.size(); ++word) {
    for (std::uint64_t bits = touched_[word]; bits != 0; bits &= bits - 1) {
      const auto marker = static_cast<Marker>(word * word_bits + std::countr_zero(bits));
      if (marker == 0 || marker == markers || changes_[marker] == 0) continue;
      step->last = marker - 1;
      step[1] = {marker, 0, step->value + changes_[marker]};
      ++step;
    }
  }
  step->last = markers - 1;
  steps.resize(step + 1 - steps.data());
  return steps;
}

}  // namespace recna::gistic
