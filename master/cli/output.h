// Results, on standard output.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "common/base/failure.h"
#include "common/base/text.h"

namespace sprouts {

// Keys keep the order in which they are set.
using Json = nlohmann::ordered_json;

// On one line. A path need not be UTF-8.
inline std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Writes the text and a newline at once, so that a killed run has lost no result. A failed write
// throws Failure: with kStopped if the reader has gone, and otherwise with kStorage.
void print_line(std::string_view text);
// {"error": ..., "exit_code": ...} after the keys of `object`, if standard output still takes it.
// Only the first call prints.
void print_error_object(ExitCode code, const std::string& message, Json object = {});
inline void print_json(const Json& json) { print_line(json_text(json)); }

}  // namespace sprouts
