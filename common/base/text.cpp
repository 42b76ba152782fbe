#include "common/base/text.h"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/nowide/utf/convert.hpp>

#include "common/base/failure.h"

namespace sprouts {

std::string printable(std::string_view text) {
  constexpr std::size_t kLongest = 300;

  std::string result;
  // Bytes that are not UTF-8 become U+FFFD.
  const std::string_view shown = text.substr(0, kLongest);
  for (const char c :
       boost::nowide::utf::convert_string<char>(shown.data(), shown.data() + shown.size())) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      result += fmt::format("\\x{:02x}", int{c});
    } else {
      result += c;
    }
  }
  return text.size() > kLongest ? result + "..." : result;
}

std::string in_quotes(std::string_view text) { return "'" + printable(text) + "'"; }

std::string lower_case(std::string_view text) {
  return boost::algorithm::to_lower_copy(std::string(text), std::locale::classic());
}

std::string shell_word(const std::string& text) {
  constexpr const char* kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,:@";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string::npos) return text;
  return "'" + boost::algorithm::replace_all_copy(text, "'", "'\\''") + "'";
}

void refuse_text(const TextPlace& place, const std::string& cause) {
  const std::string source = place.source.empty() ? "" : std::string(place.source) + ": ";
  throw Failure(ExitCode::kBadInput,
                fmt::format("{}line {}, column {}: {}", source, place.line, place.column, cause));
}

}  // namespace sprouts
