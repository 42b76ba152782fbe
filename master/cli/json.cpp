#include "master/cli/json.h"

#include <nlohmann/json.hpp>

namespace sprouts {

std::string Json::encoded_real(double value) { return nlohmann::json(value).dump(); }

std::string Json::encoded_text(std::string_view text) {
  // A path need not be UTF-8.
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_text_at(std::string_view object, const std::string& key) {
  const auto parsed = nlohmann::json::parse(object, nullptr, /*allow_exceptions=*/false);
  const auto found = parsed.find(key);
  return found != parsed.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace sprouts
