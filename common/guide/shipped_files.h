// The files that are built into the program.
#pragma once

#include <string_view>

namespace sprouts {

std::string_view shipped_model_file();
// One after the other.
std::string_view shipped_outline_files();

}  // namespace sprouts
