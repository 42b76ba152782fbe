// Numbers, sizes and durations, as users type them and as they like to read them.
// A reader throws Failure with kBadInput, and its message shows a form that would be accepted.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sprouts {

// Nothing unless all of the text is a decimal number that fits the type.
template <typename Number>
std::optional<Number> whole_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

int read_int(std::string_view text, int least, int most);
std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most);
// "4G", "1.5GB", "512MiB". Units are powers of 1024, as in Slurm.
std::uint64_t read_bytes(std::string_view text);
// "90s", "15m", "1h30m", "2d", and Slurm's "MM:SS", "HH:MM:SS", "D-HH", "D-HH:MM", "D-HH:MM:SS".
double read_seconds(std::string_view text);
// Only Slurm's forms, and nothing for any other text.
std::optional<double> slurm_seconds(std::string_view text);
// "1..44", "3,5,10..12". Sorted, each number once.
std::vector<int> read_ranges(std::string_view text, int least, int most);

std::string count_text(std::uint64_t count);  // 1,234,567
std::string bytes_text(std::uint64_t bytes);  // 1.2 MiB
std::string seconds_text(double seconds);     // 0.05 s, 12 min, 3.4 h
std::string rounded_text(double value);       // Three significant digits: 0.0123, 45.6, 7,890
std::string brief_text(double value);         // 0.01, 250, 1.5k, 20M
// "1 fact", "1,200 facts".
std::string count_text(std::uint64_t count, std::string_view noun);

}  // namespace sprouts
