// How far the facts reach. A model learns what a couple costs once the smaller starts are solved,
// as they are in a campaign. A region with more untouched spots than those left behind costs far
// more.
#pragma once

#include "common/facts/fact_table.h"

namespace sprouts {

// The untouched spots up to which a model's costs hold. It only orders the search.
int reach_of(const FactTable& facts);

}  // namespace sprouts
