// Those of the plane's rules (plane/rule_book.h) that hold in misère play too. Their only heap is
// `*1`, which here is the land `1`. Two of those cancel, so such heaps still add by exclusive or.
#pragma once

#include <memory>

#include "common/game/plane/plane_game.h"

namespace sprouts::misere {

std::span<const std::string_view> rules();

// Lists the moves of single lands under these rules.
std::unique_ptr<plane::PlaneGame> make_plane_game(std::size_t cache_bytes);

}  // namespace sprouts::misere
