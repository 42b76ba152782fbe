// An annotated game as one page that needs no other file. Its script only steps through what the
// markup holds, and no text of a record ever reaches it.
#pragma once

#include "common/picture/markup.h"
#include "master/play/annotation.h"

namespace sprouts {

using DrawGame = std::function<Markup(const paper::GameRecord&)>;

// `drawn` is its picture, and `draw` makes those of better moves. It annotates the game first, from
// the store `db` if it is there or was asked for. A page is wanted at once, so unless `seconds` for
// each value or another limit is given, all the search gets half a second.
std::string annotated_page(const paper::GameRecord& game, const Markup& drawn, const DrawGame& draw,
                           SessionOptions options, const std::filesystem::path& db,
                           std::optional<double> seconds);

}  // namespace sprouts
