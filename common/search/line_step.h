// A couple on a search's stack, as it is shown to those who watch the search.
#pragma once

#include "common/facts/couple.h"

namespace sprouts {

struct LineStep {
  Couple couple;
  std::uint32_t open = 0;  // Its children that are not refuted.
};

}  // namespace sprouts
