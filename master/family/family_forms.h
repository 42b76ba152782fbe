// A family's values as a table, as CSV, and as a page with a heat map.
#pragma once

#include "common/io/replacement.h"
#include "master/family/periods.h"

namespace sprouts {

// Each has a Period for each parameter.
std::string family_text(const Family& family, std::span<const Period> periods);
std::string family_page(const Family& family, std::span<const Period> periods);
std::string family_csv(const Family& family);

// Either form of the same pattern in the same play. The family must outlive it.
Replacement family_replacement(const Family& family);

}  // namespace sprouts
