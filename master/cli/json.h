// One JSON object, built key by key in order: print_line(Json().set("nimber", 3).text()).
// Only json.cpp sees nlohmann-json.
#pragma once

#include <concepts>
#include <ranges>
#include <string>
#include <string_view>

namespace sprouts {

class Json {
 public:
  // Takes a bool, a number, text, nullptr, another Json, or any range of these.
  template <typename Value>
  Json& set(std::string_view key, const Value& value) {
    if (!members_.empty()) members_ += ',';
    members_ += encoded_text(key) + ':' + encoded(value);
    return *this;
  }

  std::string text() const { return '{' + members_ + '}'; }

 private:
  template <typename Value>
  static std::string encoded(const Value& value) {
    if constexpr (std::same_as<Value, Json>) {
      return value.text();
    } else if constexpr (std::same_as<Value, std::nullptr_t>) {
      return "null";
    } else if constexpr (std::same_as<Value, bool>) {
      return value ? "true" : "false";
    } else if constexpr (std::integral<Value>) {
      return std::to_string(value);
    } else if constexpr (std::floating_point<Value>) {
      return encoded_real(value);
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
      return encoded_text(value);
    } else {
      std::string items;
      for (const auto& item : value) items += (items.empty() ? "" : ",") + encoded(item);
      return '[' + items + ']';
    }
  }
  static std::string encoded_real(double value);
  static std::string encoded_text(std::string_view text);

  std::string members_;
};

// The text under a key of an object that another program printed. Empty if there is none.
std::string json_text_at(std::string_view object, const std::string& key);

}  // namespace sprouts
