// Rewrites a line of format 1 as the kernel reads it. No verdict rests on this, as the claim that
// is printed is the rewritten one.
#pragma once

#include <string>
#include <string_view>

namespace sprouts::checker {

void make_strict(std::string_view line, bool misere, std::string& strict);

}  // namespace sprouts::checker
