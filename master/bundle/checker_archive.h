#pragma once

#include <string_view>

namespace sprouts {

// A tar.gz of the checkers' sources and the format's definition, as they were at this build.
std::string_view checker_archive();

}  // namespace sprouts
