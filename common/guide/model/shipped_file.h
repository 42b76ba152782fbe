// The bytes of shipped.model, which are part of the program.
#pragma once

#include <string_view>

namespace sprouts {

std::string_view shipped_model_file();

}  // namespace sprouts
