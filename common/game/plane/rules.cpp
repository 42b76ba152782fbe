#include <vector>

#include "common/game/plane/rule_book.h"

namespace sprouts::plane {

std::span<const std::string_view> standard_rules() {
  static const std::vector<std::string_view> rules = {
#include "common/game/plane/rules.inc"
  };
  return rules;
}

}  // namespace sprouts::plane
