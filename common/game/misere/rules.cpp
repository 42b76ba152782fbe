#include "common/game/misere/rules.h"

#include <vector>

namespace sprouts::misere {

std::span<const std::string_view> rules() {
  static const std::vector<std::string_view> texts = {
#include "common/game/misere/rules.inc"
  };
  return texts;
}

std::unique_ptr<plane::PlaneGame> make_plane_game(std::size_t cache_bytes) {
  return std::make_unique<plane::PlaneGame>(cache_bytes, rules());
}

}  // namespace sprouts::misere
