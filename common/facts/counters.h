// What a search has done, to show why it is slow. docs/commands.md says what each count means.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace sprouts {

struct Counters {
  static constexpr int kLivesPerClass = 10;

  // Of searchers and their tables.
  std::uint64_t table_hits = 0;
  std::uint64_t table_misses = 0;
  std::uint64_t table_evictions = 0;
  std::uint64_t estimate_evictions = 0;
  std::uint64_t cache_hits = 0;
  std::uint64_t first_expansions = 0;
  std::uint64_t repeated_expansions = 0;
  std::uint64_t solved_couples = 0;
  std::uint64_t overtaken_expansions = 0;
  // The last class of each takes all beyond.
  std::array<std::uint64_t, 9> expansions_by_heap{};
  std::array<std::uint64_t, 11> expansions_by_lives{};
  // Of a worker.
  std::uint64_t cancelled_expansions = 0;
  // Of the master and its store.
  std::uint64_t facts_received = 0;
  std::uint64_t facts_sent = 0;
  std::uint64_t facts_dropped = 0;
  std::uint64_t facts_saved = 0;
  std::uint64_t look_ups = 0;
  std::uint64_t look_ups_dropped = 0;

  void count_expansion(std::size_t heap, std::size_t lives) {
    ++expansions_by_heap[std::min(heap, expansions_by_heap.size() - 1)];
    ++expansions_by_lives[std::min(lives / kLivesPerClass, expansions_by_lives.size() - 1)];
  }
  Counters& operator+=(const Counters& other);
  Counters& operator-=(const Counters& other);
};

// The names are JSON keys.
inline constexpr auto kCounterFields =
    std::to_array<std::pair<const char*, std::uint64_t Counters::*>>({
        {"table_hits", &Counters::table_hits},
        {"table_misses", &Counters::table_misses},
        {"table_evictions", &Counters::table_evictions},
        {"estimate_evictions", &Counters::estimate_evictions},
        {"cache_hits", &Counters::cache_hits},
        {"first_expansions", &Counters::first_expansions},
        {"repeated_expansions", &Counters::repeated_expansions},
        {"solved_couples", &Counters::solved_couples},
        {"overtaken_expansions", &Counters::overtaken_expansions},
        {"cancelled_expansions", &Counters::cancelled_expansions},
        {"facts_received", &Counters::facts_received},
        {"facts_sent", &Counters::facts_sent},
        {"facts_dropped", &Counters::facts_dropped},
        {"facts_saved", &Counters::facts_saved},
        {"look_ups", &Counters::look_ups},
        {"look_ups_dropped", &Counters::look_ups_dropped},
    });
static_assert(sizeof(Counters) == kCounterFields.size() * sizeof(std::uint64_t) +
                                      sizeof(Counters::expansions_by_heap) +
                                      sizeof(Counters::expansions_by_lives));

// Calls visit with each count of the first, and the same count of any others.
template <typename Visit, typename... All>
void for_each_count(Visit visit, All&... all) {
  constexpr Counters kSizes;
  for (const auto& named : kCounterFields) visit(all.*named.second...);
  for (std::size_t at = 0; at < kSizes.expansions_by_heap.size(); ++at)
    visit(all.expansions_by_heap[at]...);
  for (std::size_t at = 0; at < kSizes.expansions_by_lives.size(); ++at)
    visit(all.expansions_by_lives[at]...);
}

inline Counters& Counters::operator+=(const Counters& other) {
  for_each_count([](std::uint64_t& own, std::uint64_t more) { own += more; }, *this, other);
  return *this;
}

inline Counters& Counters::operator-=(const Counters& other) {
  for_each_count([](std::uint64_t& own, std::uint64_t less) { own -= less; }, *this, other);
  return *this;
}

}  // namespace sprouts
