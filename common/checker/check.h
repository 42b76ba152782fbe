#pragma once

#include "common/checker/format_1/file_check.h"
#include "common/checker/format_2/manifest.h"
#include "common/checker/format_2/segment_check.h"

namespace sprouts::checker {

// Checks a certificate of either format. Throws the Refusal of the earliest line that fails.
inline Summary check(const Settings& settings) {
  return Manifest::is_at(settings.path) ? check_segments(settings) : check_file(settings);
}

}  // namespace sprouts::checker
