// What the network sees of a region: a few dozen of some thousands of features.
#pragma once

#include <vector>

#include "common/guide/model/region_tree.h"

namespace sprouts::plane {

inline constexpr std::size_t kFeatures = 8192;

// These come first. The rest are hashes of boundaries, of their parts, of shapes, and of ports.
inline constexpr std::size_t kCountedFeatures = 54;

struct Feature {
  std::uint32_t index;
  float value;
};

enum class PortRole : std::uint8_t { kToParent = 1, kToChild, kInCycle };

// Both append. An index may occur more than once; its values then add up.
void list_features(const Shape& shape, std::uint32_t zeros, std::vector<Feature>& features);
// Where some ports lie in their region.
void list_port_features(const Shape& shape, std::uint32_t zeros, PortSet ports, PortRole role,
                        std::vector<Feature>& features);

}  // namespace sprouts::plane
