#include "common/game/plane/rule_book.h"

namespace sprouts::plane {

std::span<const std::string_view> standard_rules() { return {}; }

}  // namespace sprouts::plane
