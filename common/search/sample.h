// What a search spent on a couple, and what it found. A model learns from these.
#pragma once

#include "common/facts/fact.h"

namespace sprouts {

struct Sample {
  Key land;
  Nimber heap = 0;
  Knowledge knowledge;  // It need not settle the couple.
  float expansions = 1;
  float warmth = 0;  // Of the table, before the search began on it.

  bool operator==(const Sample&) const = default;
};

}  // namespace sprouts
