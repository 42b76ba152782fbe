// Made-up facts, and ways to look at what a store did with them.
#pragma once

#include <fstream>

#include "common/host/memory_plan.h"
#include "master/store/store_pages.h"
#include "tests/support/test_paths.h"

namespace sprouts::test {

// Keys sort as their indexes do.
inline Key sample_land(std::uint32_t index, Variant variant = Variant::kPlane) {
  Key key{static_cast<char>(variant), 9};
  const std::uint64_t bits = std::uint64_t{index} << 32 | (index * 2654435761U);
  for (int shift = 56; shift >= 0; shift -= 8) key += static_cast<char>(bits >> shift);
  return key;
}

inline std::vector<Fact> sample_facts(std::uint32_t first, std::uint32_t count) {
  std::vector<Fact> facts;
  for (std::uint32_t i = first; i < first + count; ++i) {
    facts.push_back({sample_land(i), Knowledge::exactly(i % 7), static_cast<Effort>(i % 32)});
  }
  return facts;
}

inline std::size_t put_one(Store& store, const Key& land, Knowledge knowledge, Effort effort = 0) {
  return store.put(std::vector<Fact>{{land, knowledge, effort}});
}

inline std::vector<Fact> all_facts(const Store& store) {
  std::vector<Fact> facts;
  for_each_page(store, &Store::scan_facts, kVariants, [&](const std::vector<Fact>& page) {
    facts.insert(facts.end(), page.begin(), page.end());
  });
  return facts;
}

inline StoreOptions reading() {
  StoreOptions options;
  options.access = StoreAccess::kRead;
  return options;
}

// Its write buffers fill after some twenty thousand facts.
inline StoreOptions cramped() {
  StoreOptions options;
  options.memory_bytes = kLeastStoreBytes;
  return options;
}

// "74: the message", or "no failure".
inline std::string failure_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Failure& failure) {
    return std::to_string(static_cast<int>(failure.code())) + ": " + failure.what();
  }
  return "no failure";
}

inline void check_failure(int code, const std::string& words, const std::function<void()>& action) {
  const std::string failure = failure_of(action);
  INFO(failure);
  CHECK(failure.starts_with(std::to_string(code) + ": "));
  CHECK(failure.find(words) != std::string::npos);
}

inline std::filesystem::path largest_file(const std::filesystem::path& folder, const char* ending) {
  std::filesystem::path largest;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ending) continue;
    if (largest.empty() || entry.file_size() > file_size(largest)) largest = entry.path();
  }
  REQUIRE(!largest.empty());
  return largest;
}

inline void flip_byte(const std::filesystem::path& path, std::uintmax_t offset) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  const int byte = file.seekg(static_cast<std::streamoff>(offset)).get();
  file.seekp(static_cast<std::streamoff>(offset)).put(static_cast<char>(~byte));
  REQUIRE(file.good());
}

}  // namespace sprouts::test
