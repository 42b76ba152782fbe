#include "common/checker/bounded_links.h"

#include <malloc.h>

namespace sprouts::checker {
namespace {

std::size_t parts_for(std::uint64_t text_bytes, const Settings& settings) {
  constexpr std::uint64_t kSwelling = 4;  // Memory for each byte of a part, while it is checked.
  constexpr std::uint64_t kMostPartBytes = 16 << 20;
  constexpr std::uint64_t kBufferBytes = 1 << 16;
  const std::uint64_t part_bytes =
      std::min(settings.memory_bytes / 4 * 3 / settings.threads + 1, kMostPartBytes);
  return std::clamp<std::uint64_t>(text_bytes * kSwelling / part_bytes, 1,
                                   settings.memory_bytes / 4 / kBufferBytes + 1);
}

}  // namespace

BoundedLinks::BoundedLinks(bool misere, std::uint64_t text_bytes, const Settings& settings)
    : settings_(settings),
      parts_(parts_for(text_bytes, settings)),
      file_(2 * text_bytes > settings.memory_bytes / 4 ? temporary_file_in(settings.temp_dir)
                                                       : nullptr),
      links_(misere, parts_, file_.get()) {}

void BoundedLinks::add(std::string_view lines) {
  const std::scoped_lock lock(mutex_);
  try {
    while (!lines.empty()) links_.add(take_until(lines, "\n"));
  } catch (const Refusal& refusal) {
    throw refusal.kind == Refusal::kStorage ? temporary_file_fault(settings_.temp_dir) : refusal;
  }
}

void BoundedLinks::check(std::string_view claim, LineNumber lines) {
  malloc_trim(0);
  Crew crew(std::min<std::size_t>(settings_.threads, parts_));
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t part = next++; part < parts_ && !crew.failed(); part = next++)
      links_.check(part, claim);
  };
  crew.run(work, [&] {
    settings_.progress("linking", lines,
                       std::min(1.0, static_cast<double>(next) / static_cast<double>(parts_)));
  });
}

}  // namespace sprouts::checker
