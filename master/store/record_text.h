// The text of each kind of record: a JSON object. Keys that are missing keep their defaults and
// unknown ones are ignored, so records may gain fields without a new format version.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "master/store/storage_fault.h"
#include "master/store/store.h"

namespace sprouts {

// A record's own header has `fields`, which lists them once for reading and for writing.
template <typename Value>
std::string record_text(const Value& value) {
  Value copy = value;
  nlohmann::json object;
  fields(copy, [&](const char* name, const auto& field) { object[name] = field; });
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Throws DamagedStore if the text is not such an object.
template <typename Value>
Value read_record(const Store& store, const std::string& text) {
  try {
    const auto object = nlohmann::json::parse(text);
    Value value;
    fields(value, [&](const char* name, auto& field) {
      // A number that is not finite was written as null.
      const auto found = object.find(name);
      if (found != object.end() && !found->is_null()) found->get_to(field);
    });
    return value;
  } catch (const nlohmann::json::exception&) {
    throw DamagedStore(store.folder(), "a run record is malformed");
  }
}

// Numbers in names are padded, so that names sort as the numbers do.
inline std::string padded_number(std::uint64_t number, std::size_t digits) {
  return fmt::format("{:0{}}", number, digits);
}

}  // namespace sprouts
