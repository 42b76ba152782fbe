#include "master/cli/json.h"

#include <nlohmann/json.hpp>

namespace sprouts {

std::string Json::encoded_real(double value) { return nlohmann::json(value).dump(); }

std::string Json::encoded_text(std::string_view text) {
  // A path need not be UTF-8.
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace sprouts
