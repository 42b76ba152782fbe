#include "common/base/quantities.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "common/base/failure.h"
#include "common/base/text.h"

namespace sprouts {
namespace {

constexpr double kMinute = 60;
constexpr double kHour = 3600;
constexpr double kDay = 86400;

[[noreturn]] void refuse(std::string_view text, const std::string& cause) {
  throw Failure(ExitCode::kBadInput, in_quotes(text) + " " + cause);
}

template <typename Number>
Number read_number(std::string_view text, Number least, Number most) {
  const auto value = whole_number<Number>(text);
  if (!value || *value < least || *value > most) {
    refuse(text, fmt::format("is not a whole number from {} to {}", least, most));
  }
  return *value;
}

// Takes "12" or "1.5" off the front.
std::optional<double> take_decimal(std::string_view& text) {
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (digits.empty() || *end != '\0' || !std::isfinite(value)) return std::nullopt;
  text.remove_prefix(digits.size());
  return value;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::optional<double> suffixed_seconds(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 6> kUnits{
      {{"ms", 0.001}, {"min", kMinute}, {"s", 1}, {"m", kMinute}, {"h", kHour}, {"d", kDay}}};
  double seconds = 0;
  do {
    const auto value = take_decimal(text);
    const auto* unit = std::ranges::find_if(
        kUnits, [&](const auto& candidate) { return text.starts_with(candidate.first); });
    if (!value || unit == kUnits.end()) return std::nullopt;
    text.remove_prefix(unit->first.size());
    seconds += *value * unit->second;
  } while (!text.empty());
  return seconds;
}

std::string fixed(double value, int decimals) {
  return value < 1e15 ? fmt::format("{:.{}f}", value, decimals)
                      : fmt::format("{:.{}e}", value, decimals);
}

}  // namespace

int read_int(std::string_view text, int least, int most) { return read_number(text, least, most); }

std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  return read_number(text, least, most);
}

std::uint64_t read_bytes(std::string_view text) {
  std::string_view rest = text;
  const auto value = take_decimal(rest);
  std::string unit(trimmed(rest));
  for (char& c : unit) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  // Slurm reads a bare number as megabytes and most programs as bytes, so neither is assumed.
  if (value && unit.empty()) refuse(text, "has no unit; write a size such as 512M or 4G");
  double scale = 1;
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    if (value && (unit == prefix || unit == prefix + "B" || unit == prefix + "IB")) {
      if (*value * scale < 1 || *value * scale > 0x1p60) refuse(text, "is out of range");
      return static_cast<std::uint64_t>(*value * scale);
    }
    scale *= 1024;
  }
  refuse(text, "is not a size such as 512M or 4G");
}

std::optional<double> slurm_seconds(std::string_view text) {
  double seconds = 0;
  const std::size_t dash = text.find('-');
  if (dash != std::string_view::npos) {
    const auto days = whole_number<unsigned>(text.substr(0, dash));
    if (!days) return std::nullopt;
    seconds = *days * kDay;
    text.remove_prefix(dash + 1);
  }
  const auto fields = split(text, ':');
  if (fields.size() > 3) return std::nullopt;
  double unit = dash != std::string_view::npos || fields.size() == 3 ? kHour : kMinute;
  for (const std::string_view field : fields) {
    const auto value = whole_number<unsigned>(field);
    if (!value) return std::nullopt;
    seconds += *value * unit;
    unit /= 60;
  }
  return seconds;
}

double read_seconds(std::string_view text) {
  // Slurm reads a bare number as minutes and most programs as seconds, so neither is assumed.
  if (whole_number<unsigned>(text)) refuse(text, "has no unit; write 90s, 15m, 23h or 1-00:00:00");
  const bool slurm = text.find_first_of(":-") != std::string_view::npos;
  const auto seconds = slurm ? slurm_seconds(text) : suffixed_seconds(text);
  if (!seconds) refuse(text, "is not a time such as 90s, 15m, 23h or 1-00:00:00");
  if (*seconds <= 0 || *seconds > 1e9) refuse(text, "must be above zero and below 30 years");
  return *seconds;
}

std::vector<int> read_ranges(std::string_view text, int least, int most) {
  std::vector<int> numbers;
  for (const std::string_view part : split(text, ',')) {
    const bool dotted = part.find("..") != std::string_view::npos;
    const std::size_t at = dotted ? part.find("..") : part.find('-');
    const auto first = whole_number<int>(trimmed(part.substr(0, at)));
    const auto last = at == std::string_view::npos
                          ? first
                          : whole_number<int>(trimmed(part.substr(at + (dotted ? 2 : 1))));
    const std::string where = "at column " + std::to_string(part.data() - text.data() + 1);
    if (!first || !last) refuse(part, where + " is neither a number nor a range such as 1..44");
    if (*first > *last) refuse(part, where + " runs backwards");
    if (*first < least || *last > most) {
      refuse(part, where + " is outside " + std::to_string(least) + ".." + std::to_string(most));
    }
    for (int number = *first; number <= *last; ++number) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

std::string count_text(std::uint64_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string count_text(std::uint64_t count, std::string_view noun) {
  return count_text(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string rounded_text(double value) {
  if (!(value > 0)) return "0";
  if (value >= 1e15) return fixed(value, 2);
  const int digits = static_cast<int>(std::floor(std::log10(value))) + 1;
  if (digits < 3) return fixed(value, std::min(3 - digits, 9));
  const double step = std::pow(10, digits - 3);
  return count_text(static_cast<std::uint64_t>(std::round(value / step) * step));
}

std::string brief_text(double value) {
  const char* suffix = "";
  for (const char* next : {"k", "M", "G", "T", "P", "E"}) {
    if (value < 999.5) break;
    value /= 1000;
    suffix = next;
  }
  return fmt::format("{:.3g}{}", value, suffix);
}

std::string bytes_text(std::uint64_t bytes) {
  if (bytes < 1024) return std::to_string(bytes) + " B";
  double value = static_cast<double>(bytes) / 1024;
  for (const char* unit : {" KiB", " MiB", " GiB"}) {
    if (value < 1024) return fixed(value, 1) + unit;
    value /= 1024;
  }
  return fixed(value, 1) + " TiB";
}

std::string seconds_text(double seconds) {
  if (seconds < 1) return fixed(std::max(seconds, 0.0), 3) + " s";
  if (seconds < 2 * kMinute) return rounded_text(seconds) + " s";
  if (seconds < 2 * kHour) return rounded_text(seconds / kMinute) + " min";
  if (seconds < 3 * kDay) return rounded_text(seconds / kHour) + " h";
  return rounded_text(seconds / kDay) + " days";
}

}  // namespace sprouts
