// The earlier files that a record, a picture or a page may replace: those that show the same
// position, or the same game up to some move.
#pragma once

#include "common/io/replacement.h"
#include "master/play/subject.h"

namespace sprouts {

// The record must say all that the earlier one says.
Replacement replacement_by_record(const paper::GameRecord& game);
Replacement replacement_by_picture(const Subject& subject, bool page);

}  // namespace sprouts
